//! The manual: the check of its links, and `cargo xtask docs`, which builds it as a site.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::{fs, io};

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::shell::{command, copy_files, out_folder, root, run, target_dir, which};
use crate::{Result, Skipped, javascript};

/// A link or an image.
struct Link {
    target: String,
    /// Where it stands in the page.
    range: Range<usize>,
}

fn links(page: &str) -> impl Iterator<Item = Link> {
    Parser::new_ext(page, Options::ENABLE_TABLES).into_offset_iter().filter_map(|(event, range)| {
        let target = match &event {
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => dest_url,
            Event::Html(html) | Event::InlineHtml(html) => {
                html.split("src=\"").nth(1)?.split('"').next()?
            }
            _ => return None,
        };
        (!target.contains("://")).then(|| Link { target: target.to_owned(), range })
    })
}

/// The anchor of each heading, as GitHub and mdBook make it.
fn anchors(page: &str) -> Vec<String> {
    let (mut anchors, mut heading) = (Vec::new(), None::<String>);
    for event in Parser::new(page) {
        match (event, &mut heading) {
            (Event::Start(Tag::Heading { .. }), _) => heading = Some(String::new()),
            (Event::Text(text) | Event::Code(text), Some(heading)) => {
                let kept = text.chars().filter(|&it| it.is_alphanumeric() || " -_".contains(it));
                heading.push_str(&kept.collect::<String>().to_lowercase().replace(' ', "-"));
            }
            (Event::End(TagEnd::Heading(_)), _) => anchors.extend(heading.take()),
            _ => {}
        }
    }
    anchors
}

fn leads_somewhere(page: &Path, target: &str) -> bool {
    let (file, anchor) = target.split_once('#').unwrap_or((target, ""));
    let file = if file.is_empty() { page.to_owned() } else { page.with_file_name(file) };
    let has_anchor = |text: String| anchors(&text).iter().any(|found| found == anchor);
    if anchor.is_empty() { file.exists() } else { fs::read_to_string(file).is_ok_and(has_anchor) }
}

/// The pages of the manual, the README first, from the repository's root.
fn pages() -> Result<Vec<String>> {
    let readme = fs::read_to_string(root().join("README.md"))?;
    let (_, contents) = readme.split_once("## The manual").ok_or("the README lists no pages")?;
    let listed = links(contents).map(|link| link.target).filter(|target| target.ends_with(".md"));
    Ok(["README.md".to_owned()].into_iter().chain(listed).collect())
}

fn files_in(folder: &str) -> Result<Vec<PathBuf>> {
    Ok(fs::read_dir(root().join(folder))?
        .map(|entry| Ok(entry?.path()))
        .collect::<io::Result<_>>()?)
}

/// Every link leads to a file and a heading, and the README lists every page.
pub fn check_links() -> Result {
    let pages: Vec<_> = pages()?.iter().map(|page| root().join(page)).collect();
    let mut faults = Vec::new();
    for page in &pages {
        let text = fs::read_to_string(page)?;
        let broken = links(&text).filter(|link| !leads_somewhere(page, &link.target));
        faults.extend(
            broken.map(|link| format!("{}: {} leads nowhere", page.display(), link.target)),
        );
    }
    let unlisted =
        files_in("docs")?.into_iter().filter(|file| file.is_file() && !pages.contains(file));
    faults.extend(unlisted.map(|page| format!("the README does not list {}", page.display())));
    if faults.is_empty() { Ok(()) } else { Err(faults.join("\n").into()) }
}

/// A page for the site, which holds no source files: links to those become plain text.
fn without_source_links(mut page: String) -> String {
    let is_on_site = |target: &str| {
        target.starts_with('#') || target.contains(".md") || target.contains("pictures/")
    };
    let ranges: Vec<_> =
        links(&page).filter(|link| !is_on_site(&link.target)).map(|link| link.range).collect();
    for range in ranges.into_iter().rev() {
        let text =
            page[range.start + 1..range.end].rsplit_once("](").map(|parts| parts.0.to_owned());
        page.replace_range(range, &text.unwrap_or_default());
    }
    page.replace("README.md", "index.md")
}

const BOOK: &str = r#"[book]
title = "carom"

[output.html]
no-section-label = true
playground = { runnable = false }
"#;

/// `cargo xtask docs [--out DIR]`: the manual as a searchable site, with the playground in it.
pub fn build(arguments: &[String]) -> Result {
    let out = if arguments.is_empty() { target_dir().join("site") } else { out_folder(arguments)? };
    let mdbook =
        which("mdbook").ok_or_else(|| Skipped("needs mdbook: cargo install mdbook".into()))?;
    check_links()?;
    let (book, mut summary) = (target_dir().join("book"), String::new());
    let (source, pictures) = (book.join("src"), files_in("docs/pictures")?);
    copy_files(
        &root().join("docs/pictures"),
        pictures.iter().filter_map(|it| it.file_name()),
        &source.join("docs/pictures"),
    )?;
    for page in pages()? {
        let mut text = without_source_links(fs::read_to_string(root().join(&page))?);
        let title = text.lines().next().unwrap_or_default().trim_start_matches("# ");
        summary += &format!("- [{title}]({page})\n");
        if page == "README.md" {
            text = text.replacen(
                "\n## ",
                "\n**[Try it in the playground](playground/index.html)**\n\n## ",
                1,
            );
        }
        fs::write(source.join(page), text)?;
    }
    fs::write(source.join("SUMMARY.md"), summary)?;
    fs::write(book.join("book.toml"), BOOK)?;
    // mdBook empties the folder that it builds in, so that is never the user's.
    run(command(mdbook).arg("build").arg(&book))?;
    javascript::playground(&["--out".into(), book.join("book/playground").display().to_string()])?;
    copy_folder(&book.join("book"), &out)?;
    println!("{}", out.join("index.html").display());
    Ok(())
}

fn copy_folder(from: &Path, to: &Path) -> Result {
    for entry in fs::read_dir(from)? {
        let name = entry?.file_name();
        match from.join(&name).is_dir() {
            true => copy_folder(&from.join(&name), &to.join(&name))?,
            false => copy_files(from, [name], to)?,
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_needs_its_file_and_its_heading() {
        let page = root().join("docs/sight.md");
        assert!(
            leads_somewhere(&page, "#one-way-platforms") && leads_somewhere(&page, "../README.md")
        );
        assert!(
            !leads_somewhere(&page, "queries.md#nothing") && !leads_somewhere(&page, "nothing.md")
        );
    }

    #[test]
    fn links_to_source_files_become_text() {
        let page = "[`a.rs`](../src/a.rs), [Sight](sight.md#light) and ![b](pictures/b.svg)";
        assert_eq!(
            without_source_links(page.into()),
            "`a.rs`, [Sight](sight.md#light) and ![b](pictures/b.svg)"
        );
    }
}
