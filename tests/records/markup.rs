//! Right and wrong answers, in random mixes of markup, get the right verdicts.

use gridmill::Task;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use serde_json::json;

use crate::run::run;
use crate::sized_pairs;

/// What stands around a cell, and around a whole answer.
const EMPHASIS: &[&str] =
    &["@", "@", "**@**", "*@*", "__@__", "`@`", "(@)", "<b>@</b>", r"\mathbf{@}", r"\textcolor{red}{@}"];
const WRAPPINGS: &[&str] = &[
    "@",
    "```text\n@\n```",
    "<answer>\n@\n</answer> Not #",
    "<ANSWER>@</ANSWER>",
    "<answer>@",
    "$$\\boxed{@}$$ and not #",
    "@\n\nYou gave me ?",
    "@\nThat took 12 steps, as in rows 1, 2 and 3.\n!",
];
const BEGINNINGS: &[&str] = &[
    "",
    "The puzzle is ?\nIts solution:\n",
    "<think>Maybe <answer>#</answer></think>",
    "Maybe \\boxed{#}.</think>\n",
    "My first try was\n#\nbut that fails. Instead:\n\n",
];

struct Writer(ChaCha8Rng);

impl Writer {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.next_u32() as usize % choices.len()]
    }

    fn draw(&mut self, grid: &str) -> String {
        let side = grid.len().isqrt();
        let cells: Vec<String> =
            grid.chars().map(|cell| self.pick(EMPHASIS).replace('@', &cell.to_string())).collect();
        let numbers: Vec<String> = (1..=side).map(|number| number.to_string()).collect();
        let header = format!("| | {} |\n{}|\n", numbers.join(" | "), "|:-:".repeat(side + 1));
        let array = format!("\\begin{{array}}{{|{}|}}\\hline\n", "c".repeat(side));
        let rule = format!("{}\n", "- ".repeat(side));
        // The top, a row with its number and its cells, what parts the cells, and the bottom.
        let (top, row, separator, bottom) = self.pick(&[
            ("", "@\n", " ", ""),
            (&rule, "@\n\n", " ", &rule),
            ("", "Row #: @\n", ", ", ""),
            ("", "- **R#:** [@]\n", ",", ""),
            ("", "#. @\n", " ", ""),
            ("", "The next row: @ (all fine)\n", " ", ""),
            ("[", "[@],\n", ", ", "]"),
            ("", "| @ |\n", " | ", ""),
            (&header, "| **#** | @ |\n", " | ", ""),
            (&array, "@ \\\\[2pt] \\hline\n", " & ", "\\end{array}"),
            ("<table border=\"1\">", "<tr>\n<td>@</td>\n</tr>", "</td>\n<td class=\"a\">", "</table>"),
        ]);
        let row = |(cells, number): (&[String], &String)| {
            row.replace('#', number).replace('@', &cells.join(separator))
        };
        format!("{top}{}{bottom}", cells.chunks(side).zip(&numbers).map(row).collect::<String>())
    }
}

fn transposed_listing(grid: &str) -> String {
    let side = grid.len().isqrt();
    let column = |first: usize| {
        grid.chars().skip(first).step_by(side).map(|cell| format!(" {cell}")).collect::<String>()
    };
    (0..side).map(|first| format!("Col {}:{}\n", first + 1, column(first))).collect()
}

#[test]
fn the_answer_is_found_in_any_markup() {
    let mut writer = Writer(ChaCha8Rng::seed_from_u64(2580));
    for side in [4, 6, 9, 16] {
        let mut rows = Vec::new();
        for pair in sized_pairs(side, 3).iter().cycle().take(600) {
            let wrong: String = pair.solution[1..].chars().chain(['1']).collect();
            let (answer, decoy) = writer.pick(&[(&pair.solution, &wrong), (&wrong, &pair.solution)]);
            let padding = "Let me think about 1 and 2. ".repeat(writer.pick(&[0, 0, 30, 200]));
            let reply = format!("{padding}\n{}{}", writer.pick(BEGINNINGS), writer.pick(WRAPPINGS));
            let reply = reply
                .replace('#', decoy)
                .replace('?', &pair.puzzle)
                .replace('!', &transposed_listing(answer));
            let reply = reply.replace('@', &writer.draw(answer));
            rows.push(json!({"puzzle": pair.puzzle, "response": reply, "meant": answer, "is_right": *answer == pair.solution}));
        }
        let text: String = rows.iter().map(|row| format!("{row}\n")).collect();
        let scored = run(&Task::Score(Default::default()), text, |_| {}).unwrap().objects();
        assert_eq!(scored.len(), rows.len());
        for row in scored {
            assert_eq!(row["extracted"], row["meant"], "{}", row["response"].as_str().unwrap());
            assert_eq!(row["valid"], row["is_right"]);
        }
    }
}
