//! Nothing is destroyed, changed in passing, or reported as done when it was not.

use std::fs;

use crate::puzzles::*;
use crate::{Folder, run};

fn table() -> String {
    format!("id,puzzle,solution\n1,{EASY},{EASY_SOLVED}\n2,{HARD},{HARD_SOLVED}\n")
}

#[test]
fn an_input_is_not_replaced_by_less_than_it_held() {
    let lines = format!("{EASY}\n{HARD}\n");
    for (job, held, cause) in [
        ("check", table(), "every record unchanged"),
        ("solve --keep multiple", table(), "every record unchanged"),
        ("solve --to lines", table(), "would not keep everything"),
        ("shuffle --seed 1", table(), "every record unchanged"),
        ("neighbours", table(), "every record unchanged"),
        ("dedup", format!("# Collected in May\n{lines}"), "comments"),
        ("solve", lines.clone(), "take the place of its puzzles"),
        ("count", lines.clone(), "take the place of its puzzles"),
        ("solve", format!("Exported in May\n{}", table()), "titles"),
        ("dedup", format!("{lines}{}\n", &EASY[1..]), "malformed records"),
        (
            "dedup --to json",
            format!(r#"{{"by": "me", "rows": ["{EASY}", "{HARD}"]}}"#),
            "cannot replace this input",
        ),
    ] {
        let folder = Folder::new();
        folder.write("data", &held);
        folder.run(&format!("{job} data -o data"), "").exits(2).says(cause);
        assert_eq!(folder.read("data"), held, "{job}");
    }
}

#[test]
fn columns_are_added_and_duplicates_dropped_in_place() {
    let folder = Folder::new();
    folder.write("in.csv", format!("id,puzzle\n1,{EASY}\n2,{EASY}\n"));
    folder.bash("gridmill count in.csv -o in.csv; gridmill dedup in.csv -o in.csv").exits(0);
    assert_eq!(folder.read("in.csv"), format!("id,puzzle,count\n1,{EASY},1\n"));
}

#[test]
fn an_input_that_changes_during_the_run_is_not_replaced() {
    let folder = Folder::new();
    folder.write("in.csv", table());
    // Opening the pipe waits until gridmill has read the first input.
    let script = "mkfifo more; gridmill solve in.csv more -o in.csv &
        exec 3> more; echo late >> in.csv; exec 3>&-; wait $!";
    folder.bash(script).exits(2).says("changed during the run");
    assert_eq!(folder.read("in.csv"), table() + "late\n");
}

#[test]
fn an_ending_gives_its_format_or_a_refusal() {
    let folder = Folder::new();
    for (name, start) in [
        ("a.pq", &b"PAR1"[..]),
        ("a.parquet.gzip", b"PAR1"),
        ("a.NDJSON", b"{"),
        ("a.csv.gzip", b"\x1F\x8B"),
        ("tmp.Xq3f9", b"id,"),
    ] {
        folder.run(&format!("solve -o {name}"), &table()).exits(0);
        assert!(fs::read(folder.path(name)).unwrap().starts_with(start), "{name}");
    }
    for flags in ["-o a.xlsx", "-o a.h5", "-o a.tar.gz", "-o a.csv.lz4", "-o a.parquet --to csv"] {
        folder.run(&format!("solve {flags}"), &table()).exits(2);
    }
}

#[test]
fn text_in_another_encoding_is_kept_or_stops_the_run() {
    let folder = Folder::new();
    let latin1 = |text: String| text.chars().map(|letter| letter as u8).collect::<Vec<u8>>();
    folder.write("in.csv", latin1(format!("name,puzzle\nAnn,{EASY}\nZoë,{HARD}\n")));
    for output in ["out.jsonl", "out.parquet"] {
        folder.run(&format!("solve in.csv -o {output}"), "").exits(2).says("in.csv:3").says("--encoding");
    }
    assert!(folder.run("solve in.csv --to jsonl --encoding latin1", "").exits(0).out.contains("Zoë"));
    folder.run("solve in.csv -o out.csv", "").exits(0);
    assert!(fs::read(folder.path("out.csv")).unwrap().contains(&0xEB));
}

#[test]
fn text_from_json_is_no_formula_in_csv() {
    let record = format!(r#"{{"puzzle": "{EASY}", "=a": "=1+1", "b": -2, "c": "-2.5", "d": " @x"}}"#);
    let expected = format!("puzzle,'=a,b,c,d,count\n{EASY},'=1+1,-2,-2.5,' @x,1\n");
    assert_eq!(run("count --to csv", &record).exits(0).out, expected);
}

#[test]
fn a_replaced_file_keeps_its_access_list() {
    let folder = Folder::new();
    folder.write("out.txt", "old");
    // Version 2, then a tag, permissions and an id for the owner, user 7, the group, the mask and others.
    let entries = [(1u16, 6u16, u32::MAX), (2, 4, 7), (4, 0, u32::MAX), (16, 4, u32::MAX), (32, 0, u32::MAX)];
    let mut list = vec![2, 0, 0, 0];
    for (tag, permissions, id) in entries {
        list.extend([&tag.to_le_bytes()[..], &permissions.to_le_bytes(), &id.to_le_bytes()].concat());
    }
    if xattr::set(folder.path("out.txt"), "system.posix_acl_access", &list).is_err() {
        return eprintln!("skipped: this file system has no access lists");
    }
    folder.run("solve -o out.txt", EASY).exits(0);
    assert_eq!(xattr::get(folder.path("out.txt"), "system.posix_acl_access").unwrap(), Some(list));
}

#[test]
fn a_count_at_its_limit_is_negative_in_an_array() {
    let folder = Folder::new();
    folder.run("count --limit 5 -o out.npy", &format!("{TWO_WAYS}\n{MANY}\n")).exits(0);
    let array = fs::read(folder.path("out.npy")).unwrap();
    assert_eq!(array[array.len() - 16..], [2i64, -5].map(i64::to_le_bytes).concat());
    folder.run("count --limit 1 -o out.npy", EASY).exits(2).says("limit");
}

#[test]
fn a_leak_check_that_was_not_made_does_not_pass() {
    let folder = Folder::new();
    for (name, text) in [("a", EASY), ("b", HARD), ("test", HARD), ("empty", ""), ("header", "puzzle\n")] {
        folder.write(name, text);
    }
    folder.run("dedup test --against a b", "").exits(2).says("repeat the option");
    folder.run("dedup --against=a b test", "").exits(2).says("repeat the option");
    assert_eq!(folder.run("dedup --against b test", "").exits(0).out, "");
    assert_eq!(folder.run("dedup test a --against b", "").exits(0).out, format!("{EASY}\n"));
    folder.run("dedup test --against empty", "").exits(2).says("no puzzles");
    folder.run("dedup test --against header", "").exits(2).says("no puzzles");
}

#[test]
fn a_run_whose_reader_leaves_does_not_hide_failures() {
    let folder = Folder::new();
    folder.write("wrong.csv", format!("{EASY},{HARD_SOLVED}\n").repeat(20_000));
    folder.write("damaged.txt", format!("{EASY}\n{}\n", &EASY[1..]).repeat(20_000));
    folder.bash("gridmill check wrong.csv | head -1").exits(141);
    folder.bash("gridmill solve damaged.txt | head -1").exits(1);
}

#[test]
fn the_slurm_recipe_joins_only_the_parts_of_its_own_input() {
    let folder = Folder::new();
    folder.write("a.csv", table());
    let script = format!(
        "export SLURM_CPUS_PER_TASK=1; recipe='{}/examples/slurm'
         shards() {{ for task in \"$@\"; do SLURM_ARRAY_TASK_ID=$task bash \"$recipe/shard.sh\" a.csv 2; done; }}
         shards 1 2
         sed -i 2d a.csv
         shards 1
         if bash \"$recipe/join.sh\" a.csv 2 out.zst; then exit 3; fi
         shards 1 2
         bash \"$recipe/join.sh\" a.csv 2 out.zst
         gridmill solve out.zst --to lines",
        env!("CARGO_MANIFEST_DIR")
    );
    assert_eq!(folder.bash(&script).exits(0).out, format!("{HARD_SOLVED}\n"));
}
