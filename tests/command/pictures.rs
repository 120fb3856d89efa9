//! SVG and HTML.

use crate::puzzles::{EASY, EASY_SOLVED, HARD};
use crate::{Folder, run};

/// The digits of the first group of a class.
fn digits(picture: &str, class: &str) -> String {
    let group = picture.split(&format!("class=\"{class}\"")).nth(1).unwrap().split("</g>").next().unwrap();
    group.split("</text>").filter_map(|text| text.chars().next_back().filter(char::is_ascii_digit)).collect()
}

#[test]
fn givens_and_found_digits_differ() {
    let picture = run("solve --to svg", EASY).exits(0).out;
    assert_eq!(digits(&picture, "given"), EASY.replace('.', ""));
    assert_eq!(digits(&picture, "found").len(), 51);
    assert_eq!(digits(&run("generate -n 1 --size 16 --clues 200 --to svg", "").out, "found"), "");
}

#[test]
fn a_page_has_captions_and_then_the_solutions() {
    let table = format!("id,puzzle,solution\n<i>&,{EASY},{EASY_SOLVED}\nsecond,oops,\nthird,{HARD},\n");
    let page = run("solve --to html", &table).exits(1).out;
    let texts = [
        "Puzzle 1<",
        "id: &lt;i&gt;&amp;",
        "Puzzle 2<",
        "malformed: ",
        "Puzzle 3<",
        "Solution 1<",
        "Solution 3<",
    ];
    assert!(texts.map(|text| page.find(text).unwrap()).is_sorted());
    assert!(!page.contains(EASY_SOLVED) && !page.contains("Solution 2"));
}

#[test]
fn a_wrong_cell_is_struck_through() {
    let reply =
        format!("puzzle,reply\n{EASY},I get <answer>{}</answer>\n", EASY_SOLVED.replacen('4', "1", 1));
    let picture = run("score --to svg", &reply).out;
    assert_eq!(digits(&picture, "wrong"), "1");
    assert!(picture.split("class=\"wrong\"").nth(1).unwrap().contains("<polyline"));
}

#[test]
fn each_step_has_its_candidates() {
    let page = run("explain --to html", &format!("..{}", &EASY_SOLVED[2..])).exits(0).out;
    let figures = page.split("<figure>").skip(2).map(|figure| digits(figure, "candidates").len());
    assert_eq!(Vec::from_iter(figures), [2, 1]);
}

#[test]
fn every_rule_is_drawn_or_named() {
    let rules = include_str!("../../docs/variants.md")
        .lines()
        .filter_map(|line| line.strip_prefix("| `.")?.split('`').next());
    let plain = run("convert --to svg", &".".repeat(81)).out;
    for rule in rules.filter(|rule| !rule.starts_with("Shape")) {
        let picture = run("convert --to svg", &format!(".Shape~9x9.{rule}")).exits(0).out;
        assert_ne!(picture, plain, "{rule}");
    }
    assert!(run("convert --to svg --rules antiknight", EASY).out.contains(">Anti-knight: "));
}

#[test]
fn too_many_puzzles_are_refused_with_the_remedy() {
    let folder = Folder::new();
    folder.run("generate -n 2 -o two.svg", "").exits(2).says("-o DIR/ --rows-per-file 1 ");
    folder.run("generate -n 1001 --size 4 -o all.html", "").exits(2).says("--rows-per-file 1000");
    folder.run("generate -n 2 --to svg -o each/", "").exits(0);
    assert_eq!(folder.names_in("."), ["each"]);
    assert_eq!(folder.names_in("each"), ["part-000000.svg", "part-000001.svg"]);
}
