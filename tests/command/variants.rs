//! The jobs on variants.

use crate::{Folder, run};

const KILLER: &str = "cages,sums\nABCDAEEDFFGGFHGG,\"4,4,2,5,5,9,10,1\"\n";

#[test]
fn generated_variants_read_back_from_every_format() {
    let folder = Folder::new();
    for (rules, again) in
        [("diagonal", " --rules diagonal"), ("jigsaw", ""), ("killer,jigsaw", ""), ("xv,killer,antiking", "")]
    {
        for file in ["made.csv", "made.jsonl", "made.json", "made.parquet", "made.txt"] {
            folder.run(&format!("generate -n 8 --seed 1 --rules {rules} -o {file}"), "").exits(0);
            folder
                .run(&format!("check {file}{again}"), "")
                .exits(0)
                .says("8 puzzles: 8 with a unique solution");
        }
    }
}

#[test]
fn a_seed_keeps_its_variants() {
    let made =
        |rules: &str| run(&format!("generate -n 1 --seed 1 --size 4 --to csv --rules {rules}"), "").out;
    assert!(made("killer").ends_with(",ABCCABDEFFDEGGGE,\"4,6,3,4,9,7,7\"\n"));
    assert!(made("diagonal").ends_with("\n3.....4.....2...,3421124343122134,diagonal\n"));
}

#[test]
fn a_seed_keeps_its_clues_of_every_kind() {
    let digests: [(&str, u32); 10] = [
        ("jigsaw", 0x61E62E0E),
        ("killer", 0x7170CE1C),
        ("thermo", 0x3D9B6718),
        ("arrow", 0x277C7CF2),
        ("kropki", 0xD6A99E65),
        ("xv", 0xA0BC36DB),
        ("whisper", 0xE74CBE52),
        ("renban", 0x71D4CB58),
        ("sandwich", 0xA019A81B),
        ("littlekiller", 0xF8EEA9B9),
    ];
    for (rules, expected) in digests {
        let text = run(&format!("generate -n 3 --seed 1 --rules {rules}"), "").out;
        let digest =
            text.bytes().fold(0u32, |digest, byte| digest.wrapping_mul(31).wrapping_add(byte.into()));
        assert_eq!(digest, expected, "{rules} now gives {text}");
    }
}

#[test]
fn a_record_that_names_a_kind_of_clue_must_have_one() {
    let table = |rules: &str| format!("puzzle,rules\n.Shape~4x4.Thermo~R1C1~R1C2,{rules}\n");
    run("solve", &table("thermo")).exits(0).says("1 with multiple solutions");
    run("solve", &table("arrow")).exits(1).says("1 unknown");
}

#[test]
fn rules_that_follow_upright_boxes_survive_in_a_constraint_string() {
    for (rules, format) in
        [("thermo,disjoint", "jsonl"), ("arrow,windoku", "csv"), ("killer,disjoint", "lines")]
    {
        let made = run(&format!("generate -n 6 --seed 1 --box 3x2 --rules {rules} --to {format}"), "").out;
        run("check", &made).exits(0).says("6 with a unique solution");
    }
}

#[test]
fn a_constraint_string_is_solved_in_the_alphabet_that_is_named() {
    let made = run("generate -n 2 --seed 1 --rules thermo --alphabet WORDPLAYS --to jsonl", "").out;
    run("check --alphabet WORDPLAYS", &made).exits(0).says("100.00% valid");
}

#[test]
fn a_cage_of_another_type_is_not_read_as_a_sum() {
    let record = |kind: &str| {
        format!(
            r#"{{"puzzle":"1...............","cages":[{{"cells":[[0,0],[0,1]],"sum":4,"type":"{kind}"}}]}}"#
        )
    };
    run("solve", &record("Sum")).exits(0).says("1 with multiple solutions");
    run("solve", &record("product")).exits(1).says("1 unknown");
}

#[test]
fn an_answer_is_not_valid_if_its_record_has_lost_one_of_its_prompt_s_rules() {
    let made = run("generate -n 1 --seed 1 --size 6 --rules jigsaw,antiking --to jsonl", "").out;
    let prompted = run("prompt", &made).out;
    let lost = prompted.replace(r#","rules":"antiking""#, "");
    assert_ne!(lost, prompted);
    let label = serde_json::from_str::<serde_json::Value>(&made).unwrap()["solution"].clone();
    let others = run("count --list --limit 2 --to jsonl", &lost).out;
    let solutions = others
        .lines()
        .map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap()["solution"].clone());
    let other = solutions.into_iter().find(|solution| *solution != label).unwrap();
    let with_reply = |reply| lost.replacen('{', &format!(r#"{{"response":{reply},"#), 1);
    assert!(run("score", &with_reply(&other)).out.contains(r#""valid":false"#));
    assert!(run("score", &with_reply(&label)).out.contains(r#""valid":true"#));
}

#[test]
fn a_jigsaw_s_givens_do_not_choose_the_boxes_of_other_records() {
    // The jigsaw's two givens cannot share a wide box, but they can stand in tall ones.
    let jigsaw = format!("1.......1{},{},,", ".".repeat(27), "112344112334122334122354666554666555");
    let killer = run("generate -n 1 --seed 1 --size 6 --rules killer --to csv", "").out;
    let fields: Vec<&str> = killer.lines().nth(1).unwrap().splitn(3, ',').collect();
    let table = format!("puzzle,regions,cages,sums\n{jigsaw}\n{},,{}\n", fields[0], fields[2]);
    assert!(run("solve", &table).out.ends_with(&format!("{},unique\n", fields[1])));
}

#[test]
fn a_level_is_a_range_of_ratings() {
    let made = |flags: &str| run(&format!("generate -n 5 --seed 1 {flags}"), "").exits(0).out;
    assert_eq!(made("--level hard"), made("--rating 2.6-5.4"));
    run("generate -n 1 --level easy --rules thermo", "").exits(2).says("cannot be asked for with variants");
}

#[test]
fn an_answer_that_breaks_a_rule_is_not_valid() {
    let table = "puzzle,solution\n.Shape~4x4.Thermo~R1C1~R1C2~R1C3~R1C4,2134341212434321\n";
    assert!(run("check", table).exits(1).out.ends_with("multiple+answer_breaks_thermo\n"));
    let replies = "puzzle,reply\n1...............,It is <answer>1234 3412 2143 4321</answer>\n";
    assert!(run("score --rules diagonal", replies).out.contains("answer_breaks_diagonal"));
}

#[test]
fn the_same_rules_are_alike_in_any_format_and_order() {
    let spelt = run("convert --to lines", KILLER).exits(0).out;
    let mut items: Vec<&str> = spelt.trim().split('.').skip(1).collect();
    items.reverse();
    let lines = format!("{spelt}.{}\n{}", items.join("."), spelt.replace("Cage~9", "Cage~8"));
    run("dedup --exact", &lines).exits(0).says("1 dropped");
    let sides = run("split --exact --seed 3 --shares a=25,b=25,c=25,d=25", &lines).exits(0).out;
    let sides: Vec<_> = sides.lines().map(|line| line.rsplit(' ').next()).collect();
    assert_eq!(sides[0], sides[1]);
}

#[test]
fn minimizing_keeps_the_rules() {
    let full = ".Shape~4x4.Thermo~R1C1~R1C2~R1C3~R1C4.~R1C1_1~R2C1_3~R2C3_1~R3C1_2~R3C2_1~R4C4_1\n";
    let fewer = run("minimize --seed 1", full).exits(0).out;
    assert!(fewer.contains(".Thermo~") && !fewer.contains("R1C1_1"), "{fewer}");
    run("check --minimal", &fewer).exits(0);
}

#[test]
fn jobs_that_would_ignore_the_rules_refuse() {
    for job in ["shuffle", "canon", "rate", "explain", "dedup", "split"] {
        run(job, KILLER).exits(2).says("classic").says("variant");
    }
}

#[test]
fn rules_that_may_be_missing_are_mentioned() {
    let diagonal = run("generate -n 20 --seed 1 --rules diagonal", "").out;
    run("solve", &diagonal.replace(" rules=diagonal", "")).exits(0).says("--rules");
    let jigsaws = run("generate -n 5 --seed 1 --rules jigsaw --to csv", "").out.replace("regions", "shape");
    run("solve", &jigsaws).exits(2).says("--regions 3");
    let rows = ["[{},{},{},{}]"; 4].join(",");
    let drawn = format!(r#"{{"size":4,"grid":[{rows}],"ruleset":"Red cells are odd."}}"#);
    run("solve", &drawn).exits(1).says("the field 'ruleset' may stand for rules");
}

#[test]
fn a_table_of_killers_may_have_no_rows() {
    run("solve", "id,cages,sums\n").exits(0).says("0 puzzles");
}

#[test]
fn generating_stops_where_a_format_has_no_room() {
    run("generate -n 1 --rules jigsaw --to grid", "").exits(2).says("cannot store a variant's rules");
    run("generate -n 3 -j1 --to svg", "").exits(2).says("more puzzles than");
}

#[test]
fn neither_givens_nor_cages_are_left_out_of_a_puzzle() {
    let beside = |variant: &str| format!("puzzle,constraints\n12..............,.Shape~4x4{variant}\n");
    run("solve", &beside(".Thermo~R2C1~R2C2")).exits(2).says("a variant without those givens");
    run("solve", &beside(".~R1C1_1~R1C2_2.Thermo~R2C1~R2C2")).exits(0);
    let killers = run("generate -n 3 --seed 1 --rules killer --to csv", "").out;
    for header in ["puzzle,solution,area,total\n", ""] {
        let renamed = killers.replace("puzzle,solution,cages,sums\n", header);
        run("solve", &renamed).exits(2).says("name them `cages` and `sums`");
    }
}
