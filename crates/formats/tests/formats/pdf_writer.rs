//! A small PDF writer.

/// One page, in points from the top left, set in a 10-point font that is not embedded and has no
/// ToUnicode map, so that its characters are known only as Adobe-Japan1 CIDs.
#[derive(Clone, Default)]
pub struct Page(String);

impl Page {
    fn show(mut self, font: &str, x: f32, y: f32, text: &str) -> Self {
        let hex: String = text.encode_utf16().map(|unit| format!("{unit:04x}")).collect();
        self.0 += &format!("BT /{font} 10 Tf {x} {} Td <{hex}> Tj ET\n", 842.0 - y);
        self
    }

    /// What `draw` adds, at `scale` times the size, with its origin at `x`, `y`.
    pub fn scaled(mut self, scale: f32, x: f32, y: f32, draw: impl FnOnce(Self) -> Self) -> Self {
        self.0 += &format!("q {scale} 0 0 {scale} {x} {} cm\n", 842.0 - y - 842.0 * scale);
        draw(self).raw("Q")
    }

    /// Instructions as they stand in a PDF.
    pub fn raw(mut self, instructions: &str) -> Self {
        self.0 += &format!("{instructions}\n");
        self
    }

    pub fn text(self, x: f32, y: f32, text: &str) -> Self {
        self.show("H", x, y, text)
    }

    pub fn vertical(self, x: f32, y: f32, text: &str) -> Self {
        self.show("V", x, y, text)
    }

    /// Cells that are parted by `|`, each just right of its edge.
    pub fn row(self, edges: &[f32], y: f32, cells: &str) -> Self {
        edges.iter().zip(cells.split('|')).fold(self, |page, (x, cell)| page.text(x + 3.0, y, cell))
    }

    pub fn across(mut self, left: f32, right: f32, levels: &[f32]) -> Self {
        levels.iter().for_each(|y| self.0 += &format!("{left} {0} m {right} {0} l S\n", 842.0 - y));
        self
    }

    pub fn down(mut self, top: f32, bottom: f32, edges: &[f32]) -> Self {
        edges.iter().for_each(|x| self.0 += &format!("{x} {} 0.5 {} re f\n", 842.0 - bottom, bottom - top));
        self
    }

    /// The same, printed sideways on the paper.
    pub fn sideways(self) -> Self {
        Self(format!("0 1 -1 0 842 0 cm\n{}", self.0))
    }

    pub fn scanned() -> Self {
        Self("842 0 0 842 0 0 cm BI /W 1 /H 1 /CS /G /BPC 8 /F /AHx ID 80> EI".to_owned())
    }
}

pub fn document(pages: &[Page]) -> Vec<u8> {
    with_streams(pages.iter().map(|page| ("", page.0.clone().into_bytes())).collect())
}

pub fn with_streams(streams: Vec<(&str, Vec<u8>)>) -> Vec<u8> {
    sharing(&Vec::from_iter(0..streams.len()), streams)
}

/// A page for each of `shown`, which is an index of `streams`. Any stream may draw stream `n` as the form `/Xn`.
pub fn sharing(shown: &[usize], streams: Vec<(&str, Vec<u8>)>) -> Vec<u8> {
    let font = |mode: char| {
        format!(
            "/{mode} << /Type /Font /Subtype /Type0 /BaseFont /Mincho /Encoding /UniJIS-UCS2-{mode} /DescendantFonts [<< \
             /Subtype /CIDFontType0 /BaseFont /Mincho /W [1 95 500] \
             /CIDSystemInfo << /Registry (Adobe) /Ordering (Japan1) /Supplement 2 >> >>] >>"
        )
    };
    let kids: String = (0..shown.len()).map(|index| format!("{} 0 R ", 3 + streams.len() + index)).collect();
    let is_form = |&index: &usize| streams[index].0.contains("/Form");
    let forms: String =
        (0..streams.len()).filter(is_form).map(|index| format!("/X{index} {} 0 R ", 3 + index)).collect();
    let tree = format!(
        "<< /Type /Pages /Count {} /Kids [{kids}] /MediaBox [0 0 842 842] \
         /Resources << /Font << {} {} >> /XObject << {forms}>> >> >>",
        shown.len(),
        font('H'),
        font('V')
    );
    let mut objects = vec![b"<< /Type /Catalog /Pages 2 0 R >>".to_vec(), tree.into_bytes()];
    for (entries, stream) in streams {
        objects.push(
            [format!("<< {entries} /Length {} >>\nstream\n", stream.len()).as_bytes(), &stream, b"\nendstream"]
                .concat(),
        );
    }
    objects.extend(
        shown.iter().map(|index| format!("<< /Type /Page /Parent 2 0 R /Contents {} 0 R >>", 3 + index).into()),
    );
    let mut file = b"%PDF-1.4\n".to_vec();
    let mut index = format!("xref\n0 {}\n0000000000 65535 f \n", objects.len() + 1);
    for (object, number) in objects.iter().zip(1..) {
        index += &format!("{:010} 00000 n \n", file.len());
        file.extend([format!("{number} 0 obj\n").as_bytes(), object, b"\nendobj\n"].concat());
    }
    file.extend(
        format!("{index}trailer << /Size {} /Root 1 0 R >>\nstartxref\n{}\n%%EOF", objects.len() + 1, file.len())
            .bytes(),
    );
    file
}
