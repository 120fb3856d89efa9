use gridmill::{Format, Task};

use crate::files::{cells, npy, zip};
use crate::puzzles::*;
use crate::run::{assert_refusal, check, run, solve};

fn both() -> Vec<u8> {
    cells(EASY).chain(cells(HARD)).collect()
}

#[test]
fn every_integer_type_and_order_is_read() {
    for size in [1, 2, 4, 8] {
        for (kind, order) in [('i', '<'), ('u', '<'), ('i', '>'), ('u', '>')] {
            let item = |cell: u8| {
                (0..size)
                    .map(move |byte| if byte == if order == '<' { 0 } else { size - 1 } { cell } else { 0 })
            };
            let dtype = format!("{order}{kind}{size}");
            let array = |is_fortran, shape, index: fn(usize) -> usize| {
                npy(&dtype, is_fortran, shape, (0..162).flat_map(|at| item(both()[index(at)])))
            };
            for array in [
                array(false, "(2, 81)", |at| at),
                array(true, "(2, 81)", |at| at % 2 * 81 + at / 2),
                array(true, "(2, 9, 9)", |at| at % 2 * 81 + at / 2 % 9 * 9 + at / 18),
            ] {
                assert_eq!(solve(array).unwrap().puzzles(), [EASY, HARD], "{dtype}");
            }
        }
    }
}

#[test]
fn tokens_are_read_and_written_only_when_asked_for() {
    let tokens = npy("|u1", false, "(2, 81)", both().into_iter().map(|cell| cell + 1));
    assert_refusal(solve(&tokens), "[TokenOffset 1]");
    let ran = run(&Task::default(), &tokens, |options| {
        (options.read.token_offset, options.write.token_offset, options.write.format) =
            (1, 1, Some(Format::Npy));
    });
    assert_eq!(
        ran.unwrap().output,
        npy("|u1", false, "(2, 81)", cells(EASY_SOLVED).chain(cells(HARD_SOLVED)).map(|cell| cell + 1))
    );
}

#[test]
fn a_record_with_no_solution_is_a_row_of_zeros() {
    let ran = run(&Task::default(), format!("{CONFLICTING}\n?\n{EASY}\n"), |options| {
        options.write.format = Some(Format::Npy)
    });
    assert_eq!(
        ran.unwrap().output,
        npy("|u1", false, "(3, 81)", [0; 162].into_iter().chain(cells(EASY_SOLVED)))
    );
}

#[test]
fn an_archive_s_arrays_are_columns() {
    let (puzzles, levels) = (npy("|u1", false, "(2, 81)", both()), npy("|i1", false, "(2,)", [3, 255]));
    let answers = npy("|u1", false, "(2, 81)", cells(EASY_SOLVED).chain(cells(EASY_SOLVED)));
    let seed = npy("|u1", false, "()", [1]);
    let failed = check(zip(&[
        ("labels.npy", &answers),
        ("inputs.npy", &puzzles),
        ("level.npy", &levels),
        ("seed.npy", &seed),
    ]))
    .unwrap();
    assert_eq!(failed.puzzles(), [HARD]);
    assert_eq!(failed.objects()[0]["level"], -1);
    let one = npy("|u1", false, "(1, 81)", cells(EASY));
    assert_refusal(
        solve(zip(&[("train.npy", &puzzles), ("test.npy", &one)])),
        "train.npy (2 rows), test.npy (1 rows) [Member]",
    );
}

#[test]
fn what_is_no_array_of_grids_is_named() {
    assert_refusal(solve(npy("|O", false, "(2,)", *b"\x80\x04")), "pickled");
    assert_refusal(solve(npy("|u1", false, "(3, 81)", both())), "truncated");
    assert_refusal(solve(npy("|u1", false, "(1, 81)", both())), "more data follows");
    assert_refusal(solve(npy("|u1", false, "(18, 9)", both())), "(n, 81) or (n, 9, 9)");
    let mut cells = both();
    cells[100] = 12;
    assert_eq!(solve(npy("|u1", false, "(2, 81)", cells)).unwrap().puzzles(), [EASY, "malformed"]);
}

#[test]
fn a_float_is_a_cell_only_if_it_is_a_whole_number() {
    let rows = [5.0, 5.5, f32::NAN, f32::INFINITY, 4_294_967_296.0]
        .map(|first| [first].into_iter().chain(cells(EASY).skip(1).map(f32::from)).collect::<Vec<_>>());
    let numbers = || rows.iter().flatten();
    let singles = npy("<f4", false, "(5, 81)", numbers().flat_map(|number| number.to_le_bytes()));
    let doubles = npy("<f8", false, "(5, 81)", numbers().flat_map(|&number| f64::from(number).to_le_bytes()));
    for array in [singles, doubles] {
        assert_eq!(
            solve(array).unwrap().puzzles(),
            [EASY, "malformed", "malformed", "malformed", "malformed"]
        );
    }
}
