//! CSV and text grids.

use carom::{Shape, TileMap};
use carom_levels::{Options, WarningKind};

use crate::support::*;

#[test]
fn one_grid_reads_the_same_however_it_was_saved() {
    for text in [
        "1,0,0\n1,2,1\n",
        "\u{feff}1,0,0\r\n1,2,1\r\n\r\n",
        "1,0,0\r1,2,1",
        "1,0,0\n1,2,1\n,,\n,,",
        "0,-1,-1\n0,\"1,073,741,825\",7",
        "1;0;0\n1;2;1",
        "sep=;\n1;;\n1;2;1",
        "1\t\t\n1\t2\t1",
        "1,0,0,\n1,2,1,\n",
        "1,0,0,\n1,2,1",
        "\"1\",\"0\",\"0\"\n\"1\",\"2\",\"1\"",
        " 1, 0, 0\n 1, 2, 1",
        "1.0,0.0,0.0\n1.0,2.0,1.0",
        "0,-1,-1\n0,-2147483646,7",
        "1 0 0\n1  2 1",
        "100\n121",
        "X  \nXXX",
        "#\n###",
        "#..  \n### \n  \n",
        "W..\nWWW",
        "#,,\n#,#,#",
        "[[1,0,0],[1,2,1]]",
        "[[1,0,0],\n [1,2,1],\n]",
        "[\"#..\", \"###\"]",
        "level = [\n    '#  ',\n    '###',\n]",
        "const map = [[1, 0, 0], [1, 2, 1]];",
        "int map[2][3] = {\n{1,0,0},\n{1,2,1}\n};",
        "\"#..\"\n\"###\"",
        "１,０,0\n1,2,1",
    ] {
        let level = try_load(&[("room.txt", text)], &Options::new())
            .unwrap_or_else(|error| panic!("{text:?}: {error}"));
        assert_eq!(picture(&level), "#..|###", "{text:?}");
    }
}

#[test]
fn slopes_and_platforms_are_those_of_the_core() {
    let rows = ["..--..", "/####\\"];
    let level = load(&rows.join("\n"), &Options::new().cell_size((8, 4)));
    let Shape::TileMap(loaded) = level.objects()[0].shape() else { panic!() };
    let unnamed = loaded.cells().map(|(cell, tile)| (cell, tile.named("")));
    let drawn = TileMap::from_rows(rows, (8, 4)).unwrap();
    assert!(unnamed.eq(drawn.cells().map(|(cell, tile)| (cell, tile.clone()))));
}

#[test]
fn other_letters_are_plain_bodies_by_their_names() {
    let level = load("X    X\nX P CX\nXXXXXX", &Options::new());
    assert_eq!(picture(&level), "#....#|#.o.o#|######");
    assert_eq!(
        level.objects().iter().find(|it| it.name() == "P").map(|it| sides(it.bounds())),
        Some([32.0, 16.0, 16.0, 16.0])
    );
    assert_eq!(picture(&load("1,2,3", &solid(&["tiles/2"]))), "o#o");
    assert_eq!(picture(&load("-----\n--X--\nXXXXX", &Options::new())), ".....|..#..|#####");
    assert_eq!(picture(&load("1111\n1  1\n1111", &Options::new())), "####|#..#|####");
}

#[test]
fn prose_and_headings_are_refused() {
    for text in [
        "hello world",
        "This is not a level.\nIt is only a note\nto myself, really.",
        "name,age\nAda,36\nAlan,41",
        "  \n",
    ] {
        assert!(try_load(&[("a.txt", text)], &Options::new()).is_err(), "{text:?}");
    }
    let error = try_load(&[("a.csv", "Level one,,\n1,0,0\n1,1,1")], &Options::new()).unwrap_err();
    assert_mentions(&error, &["a.csv", "line 1", "Level one"]);
}

#[test]
fn a_word_among_numbers_and_a_short_row_are_warned_of() {
    let level = load("1,0,1\n1,#REF!,1\n1,1", &Options::new());
    let warnings: Vec<&str> =
        warnings(&level, WarningKind::Assumed).iter().map(|it| &it[..16]).collect();
    assert_eq!(warnings, ["line 2, column 2", "line 3 has fewer"]);
}

#[test]
fn a_line_that_is_no_row_is_refused_by_its_number() {
    let (csv, drawn, spaced) =
        ("1,1,1,1\n1,0,0,1\n1,1,1,1", "#####\n# P #\n#####", "1 1 1 1\n1 0 0 1\n1 1 1 1");
    for (first, grid) in [
        ("Cave", csv),
        ("Level,1,,", csv),
        ("# the first cave", csv),
        ("4,3", csv),
        ("4,3,,", csv),
        ("4x3", csv),
        ("4\n3", csv),
        ("0,1,2,3", csv),
        ("col1,col2,col3,col4", csv),
        ("4 3", spaced),
        ("The first cave", spaced),
        ("5 3", drawn),
        ("CAVE", drawn),
        ("Caves", drawn),
        ("; 1", drawn),
        ("// first cave", drawn),
        ("# LEVEL ONE", drawn),
    ] {
        let loaded = try_load(&[("a.txt", &format!("{first}\n{grid}"))], &Options::new());
        assert_mentions(&loaded.expect_err(first), &["line 1:"]);
    }
    for (text, line) in
        [(format!("{drawn}\nmade by me"), "line 4:"), ("1,1\n1,\"0\n1,1".into(), "line 2:")]
    {
        assert_mentions(&try_load(&[("a.txt", &text)], &Options::new()).unwrap_err(), &[line]);
    }
}

#[test]
fn rows_that_only_resemble_a_heading_load() {
    for (text, size) in [
        ("0,1,2,3\n4,5,6,7\n8,9,10,11", (4, 3)),
        ("0,1,2\n1,1,1\n1,1,1", (3, 3)),
        ("2,2\n1,1\n1,1", (2, 3)),
        ("#######\n# key #\n#######", (7, 3)),
        ("  PEK\n\n#######", (7, 3)),
        ("wall,wall,wall\n-1,3,-1\n-1,door,-1", (3, 3)),
    ] {
        let level = try_load(&[("a.txt", text)], &Options::new()).expect(text);
        assert_eq!(level.bounds().size() / 16.0, size.into(), "{text:?}");
    }
}
