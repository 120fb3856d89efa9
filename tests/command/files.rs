//! Which files a folder or a pattern stands for, and that none of them is lost.

use crate::Folder;
use crate::puzzles::*;

/// A folder `data` with one puzzle in each of `a.txt` and `b.txt`.
fn with_two_files() -> Folder {
    let folder = Folder::new();
    folder.write("data/a.txt", format!("{EASY}\n"));
    folder.write("data/b.txt", format!("{HARD}\n"));
    folder
}

#[test]
fn a_file_that_a_folder_or_a_pattern_stands_for_is_not_overwritten() {
    let folder = with_two_files();
    folder.write("test.txt", EASY);
    folder.bash("ln -s data/a.txt soft.txt; ln data/a.txt hard.txt").exits(0);
    for command in [
        "dedup data -o",
        "solve data/*.txt -o",
        "solve data --stats-json",
        "dedup test.txt --against data -o",
        "score test.txt --predictions data -o",
    ] {
        for target in ["data/a.txt", "soft.txt", "hard.txt"] {
            folder.run(&format!("{command} {target}"), "").exits(2).says("is read as part of");
            assert_eq!(folder.read("data/a.txt"), format!("{EASY}\n"), "{command} {target}");
        }
    }
}

#[test]
fn a_new_output_inside_an_input_folder_is_not_read_back() {
    for script in
        ["gridmill solve data -o data/out.txt", "gridmill solve data > data/out.txt 2> data/err.txt"]
    {
        let folder = with_two_files();
        folder.bash(script).exits(0);
        assert_eq!(folder.read("data/out.txt"), format!("{EASY_SOLVED}\n{HARD_SOLVED}\n"), "{script}");
    }
}

#[test]
fn output_is_not_appended_to_a_file_of_an_input_folder() {
    with_two_files().bash("gridmill solve data >> data/b.txt").exits(2).says("is read as part of");
}

#[test]
fn a_folder_of_empty_files_is_an_empty_dataset() {
    let folder = Folder::new();
    folder.write("data/a.txt", "");
    assert_eq!(folder.run("solve data", "").exits(0).out, "");
}

#[test]
fn a_file_of_puzzles_is_read_though_its_name_is_like_a_note_s() {
    for name in [
        "licensed_test.json",
        "board_state.json",
        "puzzle_info.json",
        "readme_puzzles.csv",
        "_test.csv",
        "cache-test.arrow",
        "metadata.json",
        "state.json",
        "run.log",
        "test.md",
    ] {
        let folder = Folder::new();
        folder.write("test/other.txt", HARD);
        let text = if name.ends_with(".json") { format!(r#"["{EASY}"]"#) } else { EASY.into() };
        folder.write(&format!("test/{name}"), text);
        assert_eq!(folder.run("dedup --against test", EASY).exits(0).out, "", "{name}");
    }
}

#[test]
fn a_log_is_read_if_its_puzzles_have_an_unusual_blank() {
    let folder = with_two_files();
    folder.write("data/c.log", MANY.replace('.', "?"));
    folder.run("solve data", "").exits(0).says("3 puzzles");
}

#[test]
fn the_notes_of_ordinary_dataset_folders_are_skipped() {
    let folder = with_two_files();
    for with_example in ["README.md", "LICENSE", "solve.py", "a.txt~", "cache-0123456789abcdef.arrow"] {
        folder.write(&format!("data/{with_example}"), MANY);
    }
    for without in
        ["_committed_42", "_metadata", "metadata.json", "config.yaml", "docs/usage.md", "train.log"]
    {
        folder
            .write(&format!("data/{without}"), "2024-01-02 03:04:05 epoch 1, loss 0.1234 ................\n");
    }
    assert_eq!(folder.run("convert data", "").exits(0).out, format!("{EASY}\n{HARD}\n"));
}

#[test]
fn each_file_is_read_once_whatever_links_lead_to_it() {
    let folder = with_two_files();
    let links =
        "cd data; mkdir sub; ln -s .. sub/loop; ln -s .. sub/again; ln -s a.txt c.txt; ln b.txt d.txt";
    folder.bash(links).exits(0);
    for input in ["data", "data/**/*.txt", "data/**", "data/**/*", "**/*.txt", "data/*"] {
        assert_eq!(
            folder.run(&format!("convert {input}"), "").exits(0).out,
            format!("{EASY}\n{HARD}\n"),
            "{input}"
        );
    }
}

/// A `DatasetDict` whose folders also have what an earlier save left behind.
fn with_saved_dataset() -> Folder {
    let folder = Folder::new();
    folder.write("saved/dataset_dict.json", r#"{"splits": ["train", "test"]}"#);
    folder.write("saved/train/state.json", r#"{"_data_files": [{"filename": "2"}, {"filename": "1"}]}"#);
    folder.write("saved/test/state.json", r#"{"_data_files": [{"filename": "1"}]}"#);
    for (name, puzzle) in
        [("train/2", EASY), ("train/1", HARD), ("test/1", TWO_WAYS), ("train/0", MANY), ("old/1", MANY)]
    {
        folder.write(&format!("saved/{name}"), puzzle);
    }
    folder
}

#[test]
fn a_saved_dataset_is_the_files_that_its_index_lists_in_their_order() {
    assert_eq!(
        with_saved_dataset().run("convert saved", "").exits(0).out,
        format!("{EASY}\n{HARD}\n{TWO_WAYS}\n")
    );
}

#[test]
fn a_saved_dataset_that_lacks_a_file_is_refused() {
    with_saved_dataset()
        .bash("rm saved/train/1; gridmill convert saved")
        .exits(2)
        .says("lists '1', which is missing");
}

#[test]
fn a_saved_dataset_with_a_damaged_index_is_refused() {
    let folder = with_saved_dataset();
    folder.write("saved/test/state.json", r#"{"_data_files": [{"filen"#);
    folder.run("convert saved", "").exits(2).says("state.json: this index of a saved dataset is damaged");
}

#[test]
fn binary_files_that_have_been_joined_are_refused() {
    let folder = with_two_files();
    for ending in ["arrow", "arrows", "parquet", "npz", "npy"] {
        let make = format!("gridmill convert data/a.txt -o a.{ending}; gridmill convert data -o b.{ending}");
        folder.bash(&make).exits(0);
        for [first, second] in [["a", "a"], ["a", "b"], ["b", "a"]] {
            let script = format!("cat {first}.{ending} {second}.{ending} > all; gridmill solve all");
            folder.bash(&script).exits(2).says("more data follows");
        }
    }
}

#[test]
fn text_after_a_binary_file_is_refused() {
    let folder = with_two_files();
    for ending in ["arrow", "arrows", "parquet", "npz", "npy"] {
        folder.run(&format!("convert data -o a.{ending}"), "").exits(0);
        folder.bash(&format!("cat a.{ending} data/a.txt | gridmill solve")).exits(2);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_slurm_recipe_joins_parts_from_nodes_in_different_time_zones() {
    let folder = Folder::new();
    folder.write("in.txt", format!("{EASY}\n{HARD}\n"));
    let script = format!(
        "export SLURM_CPUS_PER_TASK=1; recipe='{}/examples/slurm'
         TZ=KST-9 SLURM_ARRAY_TASK_ID=1 bash \"$recipe/shard.sh\" in.txt 2
         TZ=PST8 SLURM_ARRAY_TASK_ID=2 bash \"$recipe/shard.sh\" in.txt 2
         TZ=CET-1 bash \"$recipe/join.sh\" in.txt 2 out.zst
         gridmill solve out.zst --to lines",
        env!("CARGO_MANIFEST_DIR")
    );
    assert_eq!(folder.bash(&script).exits(0).out, format!("{EASY_SOLVED}\n{HARD_SOLVED}\n"));
}

#[cfg(target_os = "linux")]
#[test]
fn the_parallel_recipe_names_its_folder_alike_in_every_time_zone() {
    let naming =
        include_str!("../../docs/clusters.md").lines().find(|line| line.starts_with("parts=")).unwrap();
    let folder = Folder::new();
    folder.write("puzzles.csv", EASY);
    let name_in =
        |zone: &str| folder.bash(&format!("export TZ={zone}; job=solve; {naming}; echo $parts")).exits(0).out;
    assert_eq!(name_in("KST-9"), name_in("PST8"));
}
