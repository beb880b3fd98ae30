//! Which layer and frame each entry of a JSON export shows, which only its name tells.
//!
//! By default the exporter names an entry `title (layer) #tag 3.aseprite`. The layer is there with
//! Split Layers, and the tag with Split Tags or when one tag is exported. The number counts from the
//! tag's first frame, counts the frames that Ignore Empty leaves out, and is missing where there is
//! only one frame. The user may set another format.

use std::collections::HashMap;

use super::document::Tag;

/// Names are matched against this many layers or tags at most.
const MOST_CANDIDATES: usize = 1024;

/// An entry's place in the sprite.
pub struct EntryPosition<'a> {
    /// The layer's name, and how many earlier layers have that name too.
    pub layer: Option<(&'a str, usize)>,
    pub frame: usize,
}

pub struct Layout<'a> {
    pub slots: Vec<EntryPosition<'a>>,
    /// The frames come from the names, and not from the order of the entries.
    pub numbered: bool,
    /// Some entries have numbers, but those do not rise from each entry to the next.
    pub is_irregular: bool,
    /// Each entry is of a tag, and frames outside tags are left out.
    pub by_tags: bool,
    /// Tags that only the names mention, laid end to end.
    pub unlisted_tags: Vec<Tag>,
}

struct EntryName<'a> {
    layer: Option<&'a str>,
    tag: Option<&'a str>,
    number: Option<usize>,
    /// It has the default format, whose numbers start at 0.
    is_default: bool,
}

/// `text` without a number at its end, and that number.
fn split_number(text: &str) -> (&str, Option<usize>) {
    let before = text.trim_end_matches(|letter: char| letter.is_ascii_digit());
    (before, text[before.len()..].parse().ok())
}

fn without_extension(name: &str) -> (&str, bool) {
    match name.rsplit_once('.') {
        Some((stem, extension)) if extension.chars().all(char::is_alphabetic) => (stem, true),
        _ => (name, false),
    }
}

/// The longest of `known` that stands in `text` between `open` and `close`, and what follows it.
fn find<'a, 't>(
    text: &'t str,
    known: impl Iterator<Item = &'a str>,
    (open, close): (&str, &str),
    fits: impl Fn(&str, &str) -> bool,
) -> Option<(&'a str, &'t str)> {
    let found = known.take(MOST_CANDIDATES).filter(|name| !name.is_empty()).filter_map(|name| {
        let (before, after) = text.rsplit_once(&format!("{open}{name}{close}"))?;
        let whole = (!open.is_empty() || !before.ends_with(char::is_alphanumeric))
            && (!close.is_empty() || !after.starts_with(char::is_alphabetic));
        (whole && fits(name, after)).then_some((name, after))
    });
    found.max_by_key(|(name, _)| name.len())
}

/// The layer in each name and what follows it, if every name has one.
fn layers_in<'a>(stems: &[&'a str], listed: &[&'a str]) -> Option<Vec<(&'a str, &'a str)>> {
    let each = |marks| -> Option<Vec<_>> {
        stems.iter().map(|stem| find(stem, listed.iter().copied(), marks, |_, _| true)).collect()
    };
    let unlisted = |stem: &&'a str| {
        let (before, _) = stem.split_once(" #").unwrap_or((stem, ""));
        let end = before.rfind(')')?;
        Some((stem[..end].split_once('(')?.1, &stem[end + 1..]))
    };
    // Without the default brackets and a list to confirm them, one name may be the title's.
    let differ = |found: &Vec<(&str, &str)>| found.windows(2).any(|pair| pair[0].0 != pair[1].0);
    each(("(", ")"))
        .or_else(|| each(("", "")).filter(differ))
        .or_else(|| stems.iter().map(unlisted).collect::<Option<_>>().filter(differ))
}

fn parse<'a>(names: &[&'a str], layers: &[&'a str], tags: &'a [Tag]) -> Vec<EntryName<'a>> {
    let stems: Vec<&str> = names.iter().map(|name| without_extension(name).0).collect();
    let order =
        |layer: Option<&str>| layers.iter().take(MOST_CANDIDATES).position(|it| Some(*it) == layer);
    let layers = layers_in(&stems, layers);
    let tag_names = || tags.iter().map(|tag| tag.name.as_str());
    // `#attack 2` is frame 2 of `attack`, unless a tag `attack 2` has only one frame.
    let fits = |name: &str, after: &str| match split_number(after) {
        ("", None) => tags.iter().any(|tag| tag.name == name && tag.first == tag.last),
        (before, number) => before == " " && number.is_some(),
    };
    let mut previous = None;
    let name = |(index, stem): (usize, &&'a str)| {
        let (layer, rest) =
            layers.as_ref().map_or((None, *stem), |it| (Some(it[index].0), it[index].1));
        let unlisted = || {
            let tagged = rest.split_once(" #").filter(|_| tags.is_empty())?.1;
            let name = split_number(tagged).0.strip_suffix(' ').unwrap_or(tagged);
            Some(tagged.split_at(name.len()))
        };
        // An entry that can go on with the previous one's tag does.
        let goes_on = previous.and_then(|(last_layer, tag, number): (_, &'a str, _)| {
            let found = find(rest, [tag].into_iter(), (" #", ""), fits)?;
            let next = split_number(found.1).1?;
            let is_within =
                tags.iter().any(|it| it.name == tag && it.first.saturating_add(next) <= it.last);
            ((order(layer), Some(next)) > (order(last_layer), number) && is_within).then_some(found)
        });
        let tagged =
            goes_on.or_else(|| find(rest, tag_names(), (" #", ""), fits)).or_else(unlisted);
        previous = tagged.map(|(tag, after)| (layer, tag, split_number(after).1));
        let (before, number) = split_number(tagged.map_or(rest, |it| it.1));
        let is_default = without_extension(names[index]).1
            && (before.ends_with(' ') || (before.is_empty() && number.is_none()));
        if is_default {
            return EntryName { layer, tag: tagged.map(|it| it.0), number, is_default };
        }
        let tag = tagged.or_else(|| find(stem, tag_names(), ("", ""), |_, _| true));
        let after_both = tag.map_or(rest, |it| if it.1.len() < rest.len() { it.1 } else { rest });
        EntryName { layer, tag: tag.map(|it| it.0), number: split_number(after_both).1, is_default }
    };
    stems.iter().enumerate().map(name).collect()
}

/// Places the entries with these names. `layers` and `tags` are those that the export lists.
pub fn layout<'a>(names: &[&'a str], layers: &[&'a str], tags: &'a [Tag]) -> Layout<'a> {
    let names = parse(names, layers, tags);
    let by_tags = names.iter().all(|name| name.tag.is_some());
    let is_default = names.iter().all(|name| name.is_default);
    let unlisted_tags = if by_tags && tags.is_empty() { tags_of(&names) } else { Vec::new() };
    let tags = if tags.is_empty() { &unlisted_tags } else { tags };
    // Another format may count from 1, and from the sprite's first frame though it names the tag.
    let readings: &[(usize, bool)] = match is_default {
        true => &[(0, by_tags)],
        false if by_tags => &[(0, false), (1, false), (0, true), (1, true)],
        false if names.iter().any(|name| name.number == Some(0)) => &[(0, false)],
        false if names.iter().any(|name| name.number == Some(1)) => &[(1, false)],
        false => &[],
    };
    let by_number = |&(base, relative): &(usize, bool)| {
        by_numbers(&names, layers, by_tags.then_some(tags), base, relative)
    };
    let is_lone = names.len() == 1 && !by_tags && tags.iter().all(|tag| tag.last == 0);
    let slots = readings.iter().find_map(by_number).filter(|_| !is_lone);
    let numbered = slots.is_some() || is_lone;
    let mut counts = HashMap::new();
    let in_order = |name: &EntryName<'a>| {
        let frame = *counts.entry(name.layer).and_modify(|count| *count += 1).or_insert(0);
        EntryPosition { layer: name.layer.map(|layer| (layer, 0)), frame }
    };
    let slots = slots.unwrap_or_else(|| names.iter().map(in_order).collect());
    let rises =
        |pair: &[EntryName<'_>]| pair[0].number.is_some() && pair[0].number < pair[1].number;
    let is_irregular =
        names.iter().any(|name| name.number.is_some()) && !names.windows(2).all(rises);
    Layout { slots, numbered, is_irregular, by_tags, unlisted_tags }
}

/// The slots by one reading of the numbers, unless the names contradict it.
fn by_numbers<'a>(
    names: &[EntryName<'a>],
    layers: &[&str],
    tags: Option<&[Tag]>,
    base: usize,
    relative: bool,
) -> Option<Vec<EntryPosition<'a>>> {
    let mut slots = Vec::new();
    let mut runs = HashMap::<_, usize>::new();
    let same_run = |a: &EntryName<'_>, b: &EntryName<'_>| {
        a.layer == b.layer && (tags.is_none() || a.tag == b.tag) && a.number < b.number
    };
    for run in names.chunk_by(same_run) {
        let (layer, tag) = (run[0].layer, run[0].tag.filter(|_| tags.is_some()));
        // Tags and layers may share names. The exporter goes through the layers for each tag.
        let earlier = *runs.entry((layer, tag)).and_modify(|count| *count += 1).or_insert(0);
        let namesakes =
            layers.iter().take(MOST_CANDIDATES).filter(|it| Some(**it) == layer).count().max(1);
        let (first, last) = match tags {
            Some(tags) => {
                let mut named =
                    tags.iter().take(MOST_CANDIDATES).filter(|it| Some(&*it.name) == tag);
                let tag = named
                    .clone()
                    .nth(earlier / namesakes)
                    .or(named.next_back().filter(|_| !relative))?;
                (tag.first, tag.last)
            }
            None if earlier >= namesakes => return None,
            None => (0, usize::MAX),
        };
        for name in run {
            let number = name.number.map_or(Some(0), |number| number.checked_sub(base))?;
            let frame = if relative { first.checked_add(number)? } else { number };
            let layer = layer.map(|layer| (layer, earlier % namesakes));
            slots.push((first..=last).contains(&frame).then_some(EntryPosition { layer, frame })?);
        }
    }
    Some(slots)
}

fn tags_of(names: &[EntryName<'_>]) -> Vec<Tag> {
    let mut next: usize = 0;
    let tag = |run: &[EntryName<'_>]| {
        let highest = run.iter().filter_map(|name| name.number).max().unwrap_or(0);
        let (first, last) = (next, next.saturating_add(highest));
        next = last.saturating_add(1);
        let name = run[0].tag.unwrap_or_default().to_owned();
        Tag { name, first, last, reverse: false, ping_pong: false, repeat: 0 }
    };
    names.chunk_by(|a, b| a.tag == b.tag).map(tag).collect()
}
