//! Keyword arguments, as the library's options. The Python half has checked the numbers among them.

use std::fmt::Display;
use std::path::PathBuf;
use std::str::FromStr;

use gridmill::*;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::to_exception;

#[derive(FromPyObject)]
pub struct Options<'py>(Bound<'py, PyDict>);

fn invalid(name: &str, cause: impl Display) -> PyErr {
    PyValueError::new_err(format!("{name}: {cause}"))
}

/// Finds the value whose name is `wanted`. The error lists the names that the option `name` takes.
fn one_of<T: Copy>(name: &str, all: &[T], name_of: fn(T) -> &'static str, wanted: &str) -> PyResult<T> {
    all.iter().copied().find(|&known| name_of(known) == wanted).ok_or_else(|| {
        let names: Vec<&str> = all.iter().map(|&known| name_of(known)).collect();
        PyValueError::new_err(format!("{name} must be one of {}", names.join(", ")))
    })
}

impl<'py> Options<'py> {
    /// The value of an option, unless it is absent or `None`.
    pub fn get<T: FromPyObjectOwned<'py>>(&self, name: &str) -> PyResult<Option<T>> {
        match self.0.get_item(name)? {
            Some(value) if !value.is_none() => value.extract().map(Some).map_err(Into::into),
            _ => Ok(None),
        }
    }

    pub fn require<T: FromPyObjectOwned<'py>>(&self, name: &str) -> PyResult<T> {
        self.get(name)?.ok_or_else(|| invalid(name, "a value is needed"))
    }

    pub fn flag(&self, name: &str) -> PyResult<bool> {
        self.0.get_item(name)?.map_or(Ok(false), |value| value.is_truthy())
    }

    fn parse<T: FromStr<Err: Display>>(&self, name: &str) -> PyResult<Option<T>> {
        self.get::<String>(name)?.map(|text| text.parse().map_err(|cause| invalid(name, cause))).transpose()
    }

    pub fn task(&self, name: &str) -> PyResult<Task> {
        Ok(match name {
            "solve" => {
                let mut options = SolveOptions::default();
                options.guesses = self.flag("guesses")?;
                options.mode = match (self.flag("first")?, self.flag("smallest")?) {
                    (true, true) => {
                        return Err(PyValueError::new_err(
                            "first and smallest exclude each other; pass only one of them",
                        ));
                    }
                    (true, _) => Mode::First,
                    (_, true) => Mode::Smallest,
                    _ => Mode::Prove,
                };
                Task::Solve(options)
            }
            "count" => {
                let mut options = CountOptions::default();
                options.limit = self.require("limit")?;
                options.list = self.flag("list")?;
                Task::Count(options)
            }
            "check" => {
                let mut options = CheckOptions::default();
                options.minimal = self.flag("minimal")?;
                options.all = true;
                Task::Check(options)
            }
            "score" => {
                let mut options = ScoreOptions::default();
                options.strict = self.flag("strict")?;
                Task::Score(options)
            }
            "dedup" => {
                let mut options = DedupOptions::default();
                options.exact = self.flag("exact")?;
                options.by_puzzle = self.flag("by_puzzle")?;
                options.by_solution = self.flag("by_solution")?;
                options.against = self.require::<Vec<PathBuf>>("paths")?;
                Task::Dedup(options)
            }
            "shuffle" => {
                let mut options = ShuffleOptions::default();
                options.copies = self.require("copies")?;
                options.seed = self.require("seed")?;
                options.keep_original = self.flag("keep_original")?;
                Task::Shuffle(options)
            }
            "split" => {
                let mut options = SplitOptions::default();
                options.exact = self.flag("exact")?;
                options.by_puzzle = self.flag("by_puzzle")?;
                options.by_solution = self.flag("by_solution")?;
                options.seed = self.require("seed")?;
                options.shares = self.get("shares")?.unwrap_or(options.shares);
                Task::Split(options)
            }
            "describe" => {
                let mut options = DescribeOptions::default();
                options.sample = self.require("sample")?;
                options.rate.max = self.parse("max")?;
                Task::Describe(options)
            }
            "convert" => Task::Convert,
            "minimize" => {
                let mut options = MinimizeOptions::default();
                options.seed = self.require("seed")?;
                Task::Minimize(options)
            }
            "rate" | "explain" => {
                let mut options = RateOptions::default();
                options.max = self.parse("max")?;
                if name == "rate" { Task::Rate(options) } else { Task::Explain(options) }
            }
            "neighbours" => {
                let mut options = NeighbourOptions::default();
                options.remove = self.require("remove")?;
                options.add = self.require("add")?;
                Task::Neighbours(options)
            }
            "canon" => Task::Canon,
            "prompt" => Task::Prompt,
            "read" => Task::Read,
            _ => return Err(invalid(name, "there is no such task")),
        })
    }

    fn rules(&self) -> PyResult<Vec<Variant>> {
        let names = self.get::<Vec<String>>("rules")?.unwrap_or_default();
        names.iter().map(|name| one_of("rules", Variant::ALL, Variant::as_str, name)).collect()
    }

    pub fn stream(&self) -> PyResult<StreamOptions> {
        let mut options = StreamOptions::default();
        options.write.format = Some(Format::Memory);
        let read = &mut options.read;
        read.size = self.get("size")?;
        read.shape = self.parse("box")?;
        read.alphabet = self.parse("alphabet")?;
        read.rules = self.rules()?;
        read.any_size = self.flag("any_size")?;
        read.extract = self.flag("extract")?;
        read.token_offset = self.get("token_offset")?.unwrap_or(0);
        Ok(options)
    }

    /// The options for a stream, together with those that only a file has, such as `delimiter`.
    pub fn file(&self) -> PyResult<StreamOptions> {
        let mut options = self.stream()?;
        options.write.with_filename = self.flag("with_filename")?;
        let read = &mut options.read;
        read.column = self.parse("column")?;
        read.answer = self.parse("answer")?;
        read.member = self.get("member")?;
        read.layout = self
            .get::<String>("layout")?
            .map(|name| one_of("layout", Layout::ALL, Layout::as_str, &name))
            .transpose()?;
        read.regions = self.parse("regions")?;
        read.encoding = self.parse("encoding")?;
        read.delimiter = self.get("delimiter")?;
        Ok(options)
    }

    /// The inputs that some files, folders and patterns stand for.
    pub fn inputs(&self) -> PyResult<Vec<Input<'static>>> {
        let mut inputs = Vec::new();
        for path in self.require::<Vec<PathBuf>>("sources")? {
            inputs.extend(Listing::of(path).map_err(to_exception)?.inputs);
        }
        Ok(inputs)
    }

    pub fn generate(&self) -> PyResult<GenerateOptions> {
        let mut options = GenerateOptions::default();
        options.seed = self.require("seed")?;
        options.min_guesses = self.require("min_guesses")?;
        options.clues =
            self.get("fewest_clues")?.zip(self.get("most_clues")?).map(|(fewest, most)| fewest..=most);
        options.symmetry =
            one_of("symmetry", Symmetry::ALL, Symmetry::as_str, &self.require::<String>("symmetry")?)?;
        options.rating = self
            .parse("lowest_rating")?
            .zip(self.parse("highest_rating")?)
            .map(|(lowest, highest)| lowest..=highest);
        if let Some(name) = self.get::<String>("level")? {
            if options.rating.is_some() {
                return Err(PyValueError::new_err(
                    "level and rating exclude each other; pass only one of them",
                ));
            }
            options.rating = Some(one_of("level", Level::ALL, Level::as_str, &name)?.ratings());
        }
        let sized =
            self.get("size")?.map(Shape::of_side).transpose().map_err(|cause| invalid("size", cause))?;
        options.shape = self.parse("box")?.or(sized).unwrap_or_default();
        if sized.is_some_and(|sized| sized.side() != options.shape.side()) {
            return Err(invalid("box", "boxes of this shape do not make a grid of that size"));
        }
        options.alphabet = self.parse("alphabet")?;
        options.rules = self.rules()?;
        options.pattern = self.parse("pattern")?;
        let technique = self.get::<String>("technique")?;
        options.technique = technique
            .map(|name| one_of("technique", Technique::ALL, Technique::as_str, &name))
            .transpose()?;
        Ok(options)
    }
}
