//! Folders, patterns and members as inputs, and folders of parts as outputs.

use crate::Folder;
use crate::puzzles::*;

fn with_parts() -> Folder {
    let folder = Folder::new();
    folder.write("data/level=easy/n=1/b.csv", format!("id,puzzle\n2,{EASY}\n"));
    folder.write("data/level=easy/n=1/a.csv", format!("id,puzzle\n1,{EASY}\n"));
    folder
        .write("data/level=very%20hard/n=__HIVE_DEFAULT_PARTITION__/a.csv", format!("id,puzzle\n3,{HARD}\n"));
    for note in ["README.md", "_SUCCESS", ".git/config", "state.json"] {
        folder.write(&format!("data/{note}"), "no puzzles");
    }
    folder
}

#[test]
fn a_folder_is_read_in_order_with_its_partitions() {
    let ran = with_parts().run("convert data", "").exits(0).says("skipped 4 files");
    assert_eq!(
        ran.out,
        format!("id,puzzle,level,n\n1,{EASY},easy,1\n2,{EASY},easy,1\n3,{HARD},very hard,\n")
    );
}

#[test]
fn a_file_that_is_named_gets_no_partitions() {
    assert_eq!(
        with_parts().run("convert data/level=easy/n=1/a.csv", "").out,
        format!("id,puzzle\n1,{EASY}\n")
    );
}

#[test]
fn counts_can_be_grouped_by_a_partition() {
    let folder = with_parts();
    folder.run("check data --group-by level --to lines --stats-json stats.json", "").exits(0);
    assert_eq!(folder.json("stats.json")["groups"]["easy"]["unique"], 2);
}

#[test]
fn a_pattern_must_match() {
    let folder = with_parts();
    assert_eq!(
        folder.run("solve data/**/a.* --to lines", "").exits(0).out,
        format!("{EASY_SOLVED}\n{HARD_SOLVED}\n")
    );
    folder.run("solve data/*.parquet", "").exits(2).says("no files");
    folder.run("dedup --against data/*.parquet", EASY).exits(2).says("no files");
    assert_eq!(
        folder.run("dedup --against data/**/b.csv", &format!("{EASY}\n{HARD}\n")).out,
        format!("{HARD}\n")
    );
}

#[test]
fn many_parts_need_few_open_files() {
    let folder = Folder::new();
    let script = "ulimit -n 64; gridmill generate -n 300 --seed 1 --to csv -o parts/ --rows-per-file 1; gridmill solve parts --with-filename";
    let ran = folder.bash(script).exits(0).says("300 with a unique solution");
    assert!(ran.out.lines().last().unwrap().contains("parts/part-000299.csv"));
}

#[test]
fn a_pattern_reads_several_keys_of_a_document() {
    let document = format!(
        r#"{{"easy": ["{EASY}"], "hard": {{"puzzles": ["{HARD}", "{HARD}"], "solutions": ["{HARD_SOLVED}", "{HARD_SOLVED}"]}}}}"#
    );
    let ran = Folder::new().run("convert --member * --with-filename --to csv", &document).exits(0);
    assert_eq!(
        ran.out,
        format!(
            "easy,solutions,filename\n{EASY},,<stdin>/easy\n{HARD},{HARD_SOLVED},<stdin>/hard\n{HARD},{HARD_SOLVED},<stdin>/hard\n"
        )
    );
    Folder::new().run("solve --member medium*", &document).exits(2).says("easy, hard");
}

#[test]
fn shards_share_out_a_folder_and_a_single_row_group() {
    let folder = Folder::new();
    let made = "gridmill generate -n 90 --seed 1 -o d/1.csv; gridmill generate -n 70 --seed 2 -o d/2.csv.gz; gridmill generate -n 50 --seed 3 -o d/3.parquet; gridmill generate -n 60 --seed 4 -o d/4.arrow";
    folder.bash(&format!("mkdir d; {made}")).exits(0);
    for input in ["d", "d/3.parquet", "d/4.arrow"] {
        let shuffle = |shard: &str| folder.run(&format!("shuffle --seed 1 {input}{shard}"), "").exits(0).out;
        let shards: Vec<String> = (1..=7).map(|number| shuffle(&format!(" --shard {number}/7"))).collect();
        assert_eq!(shards.concat(), shuffle(""), "{input}");
        assert!(shards.iter().filter(|shard| !shard.is_empty()).count() >= 6, "{input}");
    }
}

#[test]
fn parts_have_their_rows_in_order_at_any_thread_count() {
    let easy = dataset_path("easy.csv");
    let jobs = [
        format!("solve {easy}"),
        format!("shuffle --seed 1 --copies 9 {easy}"),
        "count --list --limit 3000 many.txt".into(),
        format!("dedup {easy} {easy}"),
    ];
    for (job, threads) in jobs.iter().flat_map(|job| [(job, 1), (job, 4)]) {
        let folder = Folder::new();
        folder.write("many.txt", format!("{EASY}\n{MANY}\n").repeat(3));
        let whole = folder.run(&format!("{job} --to jsonl"), "").exits(0).out;
        folder.run(&format!("{job} --to jsonl -o out/ --rows-per-file 333 -j{threads}"), "").exits(0);
        let parts: Vec<String> =
            folder.names_in("out").iter().map(|name| folder.read(&format!("out/{name}"))).collect();
        assert!(parts.concat() == whole, "{job}");
        assert!(parts[..parts.len() - 1].iter().all(|part| part.lines().count() == 333), "{job}");
    }
}

#[test]
fn a_failed_run_leaves_no_parts_and_a_full_folder_is_refused() {
    let (folder, broken) = (
        Folder::new(),
        format!("puzzle,note\n{}{EASY},\"never closed\n", format!("{EASY},a\n").repeat(2000)),
    );
    folder.run("solve -o out/ --rows-per-file 100", &broken).exits(2).says("never closed");
    assert_eq!(folder.names_in("."), [""; 0]);
    folder.bash("mkdir out").exits(0);
    folder.run("solve -o out --rows-per-file 100", &broken).exits(2);
    assert_eq!(folder.names_in("out"), [""; 0]);
    folder.run("solve -o out/ --compress gz", EASY).exits(0);
    assert_eq!(folder.names_in("out"), ["part-000000.txt.gz"]);
    folder.run("solve -o out/", EASY).exits(2).says("not empty");
}

#[cfg(target_os = "linux")]
#[test]
fn a_part_that_cannot_be_written_fails_the_run() {
    let folder = Folder::new();
    folder
        .bash("ulimit -f 20; gridmill generate -n 900 --seed 1 -o out/ --rows-per-file 400")
        .exits(2)
        .says("out/part-000000.txt");
    assert_eq!(folder.names_in("."), [""; 0]);
}

#[test]
fn a_puzzle_may_be_the_argument() {
    let folder = Folder::new();
    assert_eq!(
        folder.run(&format!("solve {}", EASY.replace('.', "*")), "").exits(0).out,
        format!("{EASY_SOLVED}\n")
    );
    folder.run(&format!("solve {}", &EASY[1..]), "").exits(2).says("80 cells");
    folder.run("solve 1234.txt", "").exits(2).says("No such file");
    folder.write(EASY, HARD);
    assert_eq!(folder.run(&format!("solve {EASY}"), "").out, format!("{HARD_SOLVED}\n"));
}

#[test]
fn a_part_that_is_unlike_the_first_is_read_in_its_own_way() {
    let folder = Folder::new();
    folder.write("data/1.csv", format!("a,b\n{EASY},{EASY_SOLVED}\n"));
    folder.write("data/2.csv", format!("a,b\n{HARD_SOLVED},{HARD}\n"));
    folder.write("data/3.csv", "a,b\n1..4..1..3..4..3,1234341223414123\n");
    folder.run("check data", "").exits(0).says("3 answers: 100.00% valid");
}
