//! Writes the page. Every text passes through [`escaped`].

use crate::{
    reader::Hunk,
    scene::escaped,
    text::{Emphasis, Message, Wording, msg},
    tune::Table,
};

pub struct Page<'a> {
    wording: &'a Wording,
    html: String,
    figures: usize,
}

impl<'a> Page<'a> {
    pub fn new(wording: &'a Wording, title: &str) -> Self {
        let name = wording.say(&msg!("report-title"));
        let title = escaped(&if title.is_empty() { name } else { format!("{name}: {}", wording.value(&title.into())) });
        let html = format!(
            "<!doctype html>\n<html lang=\"{}\">\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
             <title>{title}</title>\n<style>\n{}</style>\n<main>\n<h1>{title}</h1>\n",
            wording.language.code(),
            include_str!("report.css"),
        );
        Self { wording, html, figures: 0 }
    }

    fn sentence(&self, message: &Message) -> String {
        let spans = self.wording.spans(message).into_iter().map(|span| match span.emphasis {
            Emphasis::Plain => escaped(&span.text),
            Emphasis::Value | Emphasis::Watermark => format!("<b>{}</b>", escaped(&span.text)),
        });
        spans.collect()
    }

    fn push(&mut self, html: &str) -> &mut Self {
        self.html += html;
        self.html.push('\n');
        self
    }

    pub fn verdict(&mut self, sentences: &[Message]) -> &mut Self {
        let sentences: Vec<String> = sentences.iter().map(|it| self.sentence(it)).collect();
        self.push(&format!("<p class=\"verdict\">{}</p>", sentences.join(" ")))
    }

    pub fn heading(&mut self, message: &Message) -> &mut Self {
        self.push(&format!("<h2>{}</h2>", escaped(&self.wording.say(message))))
    }

    pub fn paragraph(&mut self, message: &Message) -> &mut Self {
        self.push(&format!("<p>{}</p>", self.sentence(message)))
    }

    pub fn list(&mut self, items: &[Message]) -> &mut Self {
        let items: String = items.iter().map(|item| format!("<li>{}</li>", self.sentence(item))).collect();
        self.push(&format!("<ul>{items}</ul>"))
    }

    /// The pictures of one page share its ids, so each gets its own.
    pub fn figure(&mut self, svg: &str) -> &mut Self {
        self.figures += 1;
        let prefix = format!("f{}c", self.figures);
        let svg = svg.replace("<clipPath id=\"c", &format!("<clipPath id=\"{prefix}"));
        self.push(&format!(
            "<figure>{}</figure>",
            svg.replace("<g clip-path=\"url(#c", &format!("<g clip-path=\"url(#{prefix}"))
        ))
    }

    pub fn fix(&mut self, label: &Message, price: &Message, flink: &str) -> &mut Self {
        let lines: Vec<String> = flink.lines().map(escaped).collect();
        let (label, price) = (self.sentence(label), self.sentence(price));
        let code = if lines.is_empty() { String::new() } else { format!("<pre>{}</pre>", lines.join("\n")) };
        self.push(&format!("<section class=\"fix\"><h3>{label}</h3><p>{price}</p>{code}</section>"))
    }

    pub fn diff(&mut self, lead: &Message, hunks: &[Hunk]) -> &mut Self {
        let line = |tag: &str, mark: &str, text: &str| format!("<{tag}><i>{mark}</i>{}</{tag}>", escaped(text));
        let lines = hunks.iter().map(Hunk::unindented).map(|hunk| {
            let removed =
                hunk.removed.iter().zip(hunk.line..).map(|(text, number)| line("del", &format!("{number} −"), text));
            let added =
                hunk.added.iter().enumerate().map(|(position, text)| line("ins", &hunk.mark_of_added(position), text));
            removed.chain(added).collect::<String>()
        });
        self.paragraph(lead).push(&format!("<pre class=\"diff\">{}</pre>", lines.collect::<String>()))
    }

    pub fn table(&mut self, table: &Table) -> &mut Self {
        let row = |tag: &str, cells: &[String]| {
            format!(
                "<tr>{}</tr>",
                cells.iter().map(|cell| format!("<{tag}>{}</{tag}>", escaped(cell))).collect::<String>()
            )
        };
        let rows: String = table.rows.iter().map(|cells| row("td", cells)).collect();
        self.push(&format!("<table>{}{rows}</table>", row("th", &table.header)))
    }

    pub fn finish(self) -> String {
        self.html + "</main>\n</html>\n"
    }
}
