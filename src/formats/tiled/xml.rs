//! Tiled's XML as [`Element`]s.

use roxmltree::{Document, Node, ParsingOptions, TextPos};

use super::element::{Element, SHAPES};
use crate::Error;
use crate::error::{Result, refuse};

/// The XML parser recurses.
const MAX_DEPTH: usize = 64;
const MAX_NODES: u32 = 1 << 23;
/// How each stretch that holds no elements begins and ends.
const ASIDES: [[&str; 2]; 3] = [["<!--", "-->"], ["<![CDATA[", "]]>"], ["<?", "?>"]];

pub fn parse(text: &str) -> Result<Element> {
    // XML allows nothing before its declaration, but an editor may leave a blank line there.
    let body = text.trim_start();
    let lines_before = text[..text.len() - body.len()].matches('\n').count();
    check_nesting(body)?;
    let options = ParsingOptions {
        allow_dtd: true,
        nodes_limit: MAX_NODES,
        ..Default::default()
    };
    let damaged = |cause: roxmltree::Error| {
        // A fault that shows only at the file's end comes with no position.
        let line = if cause.pos() == TextPos::new(1, 1) {
            body.lines().count()
        } else {
            cause.pos().row as usize
        };
        Error::new(cause).at(format_args!(
            "line {}: the XML is damaged or cut short",
            lines_before + line.max(1)
        ))
    };
    let document = Document::parse_with_options(body, options).map_err(damaged)?;
    Ok(element(document.root_element()))
}

fn check_nesting(xml: &str) -> Result<()> {
    if xml.contains("<!ENTITY") {
        refuse!("the XML defines entities, which Tiled never does");
    }
    let (mut rest, mut depth) = (xml, 0_usize);
    while let Some(start) = rest.find('<') {
        rest = &rest[start..];
        if let Some([opening, closing]) = ASIDES.iter().find(|[it, _]| rest.starts_with(it)) {
            let inside = &rest[opening.len()..];
            rest = inside.split_once(closing).map_or("", |(_, after)| after);
            continue;
        }
        rest = &rest[1..];
        match (rest.chars().next(), tag_ending(rest)) {
            (Some('/'), _) => depth = depth.saturating_sub(1),
            // What a declaration quotes could pass here for the start of a comment.
            (Some('!'), None) => {
                refuse!("the XML has declarations of its own, which Tiled never writes")
            }
            (Some('!'), _) | (_, Some(b'/')) => {}
            _ => depth += 1,
        }
        if depth > MAX_DEPTH {
            refuse!("the XML nests past the limit of {MAX_DEPTH} levels");
        }
    }
    Ok(())
}

/// The byte before the `>` of the tag that `text` begins with. Either quote may hold the other, or a `>`.
fn tag_ending(text: &str) -> Option<u8> {
    let (mut quote, mut previous) = (None, 0);
    for byte in text.bytes().take_while(|&byte| byte != b'<') {
        match (quote, byte) {
            (None, b'>') => return Some(previous),
            (None, b'"' | b'\'') => quote = Some(byte),
            (Some(opening), _) if byte == opening => quote = None,
            _ => {}
        }
        previous = byte;
    }
    None
}

fn element(node: Node) -> Element {
    let mut own = Element::new(node.tag_name().name());
    for attribute in node.attributes() {
        own.set(attribute.name(), attribute.value());
    }
    let holds_tiles = matches!(own.tag.as_str(), "data" | "chunk");
    if holds_tiles {
        own.set("data", tile_numbers(node));
    } else if matches!(own.tag.as_str(), "property" | "item") && !node.has_attribute("value") {
        own.set("value", text_in(node));
    } else if own.tag == "text" {
        own.set("text", text_in(node));
    }
    let is_wanted =
        |child: &Node| child.is_element() && !(holds_tiles && child.has_tag_name("tile"));
    for child in node.children().filter(is_wanted).map(element) {
        match child.tag.as_str() {
            "properties" | "animation" => own.children.extend(child.children),
            "data" => {
                own.attributes.extend(child.attributes);
                own.children.extend(child.children);
            }
            "image" => {
                own.set("image", child.text("source").unwrap_or_default());
                own.set("transparentcolor", child.text("trans").unwrap_or_default());
            }
            shape if SHAPES.contains(&shape) => {
                own.set("shape", shape);
                own.set("points", child.text("points").unwrap_or_default());
                own.set("text", child.text("text").unwrap_or_default());
            }
            _ => own.children.push(child),
        }
    }
    own
}

/// The oldest encoding has an element for each tile.
fn tile_numbers(holder: Node) -> String {
    let tiles = holder.children().filter(|child| child.has_tag_name("tile"));
    let numbers = Vec::from_iter(tiles.map(|tile| tile.attribute("gid").unwrap_or("0")));
    if numbers.is_empty() {
        text_in(holder)
    } else {
        numbers.join(",")
    }
}

fn text_in(node: Node) -> String {
    let texts = node.children().filter(|child| child.is_text());
    texts.filter_map(|child| child.text()).collect()
}
