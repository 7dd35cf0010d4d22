//! The markup of a text. A command is a caret and a letter, in either case.
//!
//! | Command | Meaning |
//! |---|---|
//! | `^P` | A page begins. |
//! | `^E` | The text ends. |
//! | `^Cxx` | The colour of what follows, in two hexadecimal digits. |
//! | `^Gy,x,chunk` | A picture, which the words flow around. |
//! | `^Ty,x,chunk,tics` | A picture that comes after a delay, and moves no words. |
//! | `^By,x,width,height` | A rectangle is wiped. |
//! | `^Ly,x` | The words go on from there. |
//! | `^>` | The words go on from the middle of the line. |
//! | `^;` | A comment. |
//!
//! All but `^C` and `^>` take the rest of their line.

use crate::error::{Result, refuse};

/// The original's have two or three.
const MOST_PAGES: usize = 32;
/// The most pictures and wipes on a page, each of which may cover all of it.
const MOST_PICTURES: usize = 64;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Piece<'a> {
    Word(&'a [u8]),
    /// One that follows a word. The original passes over any other.
    Space,
    Tab,
    LineEnd,
    Colour(u8),
    Picture {
        at: [usize; 2],
        chunk: usize,
        moves_words: bool,
    },
    /// x, y, width and height.
    Wipe([usize; 4]),
    MoveTo([usize; 2]),
    MoveToMiddle,
}

pub type Page<'a> = Vec<Piece<'a>>;

struct Reader<'a> {
    rest: &'a [u8],
}

pub fn pages(text: &[u8]) -> Result<Vec<Page<'_>>> {
    let mut reader = Reader { rest: text };
    reader.take_while(|byte| byte <= b' ');
    if !matches!(reader.rest, [b'^', b'P' | b'p', ..]) {
        refuse!("damaged: the text does not begin with ^P");
    }
    let mut pages = Vec::new();
    while let [b'^', b'P' | b'p', ..] = reader.rest {
        if pages.len() == MOST_PAGES {
            refuse!("the text has more than {MOST_PAGES} pages");
        }
        reader.take_line();
        let page = reader.page();
        pages.push(page.map_err(|cause| cause.at(format_args!("page {}", pages.len() + 1)))?);
    }
    Ok(pages)
}

impl<'a> Reader<'a> {
    /// Reads up to the next `^P` or `^E`.
    fn page(&mut self) -> Result<Page<'a>> {
        let mut page = Vec::new();
        loop {
            match self.rest {
                [] | [b'^'] => refuse!("damaged: the text has no ^E to end it"),
                [b'^', b'P' | b'p' | b'E' | b'e', ..] => break,
                [b'^', letter, rest @ ..] => {
                    self.rest = rest;
                    page.extend(self.command(letter.to_ascii_uppercase())?);
                }
                [blank @ ..=b' ', rest @ ..] => {
                    self.rest = rest;
                    page.extend(match blank {
                        b'\t' => Some(Piece::Tab),
                        b'\n' => Some(Piece::LineEnd),
                        _ => None,
                    });
                }
                _ => {
                    let word = self.take_while(|byte| byte > b' ' && byte != b'^');
                    page.push(Piece::Word(word));
                    let spaces = self.take_while(|byte| byte == b' ');
                    page.extend(spaces.iter().map(|_| Piece::Space));
                }
            }
        }
        let is_picture =
            |piece: &&Piece<'_>| matches!(piece, Piece::Picture { .. } | Piece::Wipe(_));
        if page.iter().filter(is_picture).count() > MOST_PICTURES {
            refuse!("it has more than {MOST_PICTURES} pictures");
        }
        Ok(page)
    }

    fn command(&mut self, letter: u8) -> Result<Option<Piece<'a>>> {
        Ok(Some(match letter {
            b'C' => Piece::Colour(self.colour()?),
            b'>' => Piece::MoveToMiddle,
            b'G' | b'T' => {
                let [y, x, chunk] = self.numbers(letter)?;
                Piece::Picture {
                    at: [x, y],
                    chunk,
                    moves_words: letter == b'G',
                }
            }
            b'B' => {
                let [y, x, width, height] = self.numbers(letter)?;
                Piece::Wipe([x, y, width, height])
            }
            b'L' => {
                let [y, x] = self.numbers(letter)?;
                Piece::MoveTo([x, y])
            }
            b';' => {
                self.take_line();
                return Ok(None);
            }
            _ => refuse!("damaged: there is no command ^{}", letter.escape_ascii()),
        }))
    }

    fn colour(&mut self) -> Result<u8> {
        let digit = |at: usize| char::from(*self.rest.get(at)?).to_digit(16);
        let Some((high, low)) = digit(0).zip(digit(1)) else {
            refuse!("damaged: ^C needs two hexadecimal digits")
        };
        self.rest = &self.rest[2..];
        Ok((16 * high + low) as u8)
    }

    /// The first numbers in the rest of the line.
    fn numbers<const COUNT: usize>(&mut self, letter: u8) -> Result<[usize; COUNT]> {
        let runs = self.take_line().split(|byte| !byte.is_ascii_digit());
        let number = |digits| {
            Some(usize::from(
                str::from_utf8(digits).ok()?.parse::<u16>().ok()?,
            ))
        };
        let numbers = runs
            .filter(|run| !run.is_empty())
            .take(COUNT)
            .map_while(number);
        match Vec::from_iter(numbers).try_into() {
            Ok(numbers) => Ok(numbers),
            Err(_) => refuse!(
                "damaged: ^{} needs {COUNT} numbers below 65536",
                char::from(letter)
            ),
        }
    }

    fn take_line(&mut self) -> &'a [u8] {
        let line = self.take_while(|byte| byte != b'\n');
        self.rest = self.rest.get(1..).unwrap_or_default();
        line
    }

    fn take_while(&mut self, is_wanted: impl Fn(u8) -> bool) -> &'a [u8] {
        let length = self.rest.iter().take_while(|&&it| is_wanted(it)).count();
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }
}
