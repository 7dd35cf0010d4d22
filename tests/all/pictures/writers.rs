//! Writes a picture in each of the ways that the formats allow.

/// Indices into a palette, by rows from the top.
#[derive(Debug, Clone)]
pub struct Picture {
    pub width: usize,
    pub indices: Vec<u8>,
    pub palette: [[u8; 3]; 16],
}

impl Picture {
    /// 13x6, with runs and single pixels.
    pub fn sample() -> Self {
        Self {
            width: 13,
            indices: (0..13 * 6)
                .map(|at: u32| (at * at / 90 % 16) as u8)
                .collect(),
            palette: std::array::from_fn(|index| [index as u8 * 16, 200, 255 - index as u8]),
        }
    }

    pub fn height(&self) -> usize {
        self.indices.len() / self.width
    }

    pub fn rgba(&self) -> Vec<u8> {
        let colours = self.indices.iter().map(|&it| self.palette[usize::from(it)]);
        colours.flat_map(|[r, g, b]| [r, g, b, 255]).collect()
    }

    /// Every file, with what sets it apart.
    pub fn files(&self) -> Vec<(String, Vec<u8>)> {
        let mut files = vec![("plain.gif".into(), self.gif(1))];
        for (bits, in_runs) in [
            (4, false),
            (4, true),
            (8, false),
            (8, true),
            (24, false),
            (32, false),
        ] {
            for top_down in [false, true] {
                let name = format!("{bits}-{in_runs}-{top_down}.bmp");
                files.push((name, self.bmp(bits, in_runs, top_down)));
            }
        }
        for (bits, origin) in [(8, 0), (8, 0x30), (24, 0x20), (32, 0x10)] {
            for in_runs in [false, true] {
                let name = format!("{bits}-{origin}-{in_runs}.tga");
                files.push((name, self.tga(bits, origin, in_runs)));
            }
        }
        files.extend([1, 2, 3].map(|length| (format!("{length}.xpm"), self.xpm(length).into())));
        files
    }

    fn rows(&self, top_down: bool) -> Vec<&[u8]> {
        let mut rows = Vec::from_iter(self.indices.chunks(self.width));
        if !top_down {
            rows.reverse();
        }
        rows
    }

    /// The fourth byte is an unused alpha.
    fn bgr(&self, index: u8, bits: usize) -> Vec<u8> {
        let [red, green, blue] = self.palette[usize::from(index)];
        [blue, green, red, 0][..bits / 8].to_vec()
    }

    fn bmp(&self, bits: usize, in_runs: bool, top_down: bool) -> Vec<u8> {
        let packed = |indices: &[u8]| -> Vec<u8> {
            match bits {
                4 => Vec::from_iter(
                    indices
                        .chunks(2)
                        .map(|it| it[0] << 4 | it.get(1).unwrap_or(&0)),
                ),
                8 => indices.to_vec(),
                _ => indices.iter().flat_map(|&it| self.bgr(it, bits)).collect(),
            }
        };
        let mut data = Vec::new();
        for (y, row) in self.rows(top_down).into_iter().enumerate() {
            if !in_runs {
                data.extend(packed(row));
                data.resize(data.len().next_multiple_of(4), 0);
                continue;
            }
            if y % 2 == 0 && row.len() >= 3 {
                data.extend([vec![0, row.len() as u8], packed(row)].concat());
                data.resize(data.len().next_multiple_of(2), 0);
            } else {
                for run in row.chunk_by(PartialEq::eq) {
                    data.extend([run.len() as u8, packed(run)[0]]);
                }
            }
            data.extend([0, 0]);
        }
        let colours = if bits <= 8 { 16 } else { 0 };
        let palette = Vec::from_iter((0..colours).flat_map(|index| self.bgr(index, 32)));
        let height = self.height() as i32 * if top_down { -1 } else { 1 };
        let compression = if in_runs { 8 / bits as i32 } else { 0 };
        bmp_file(
            [self.width as i32, height],
            bits as i32,
            compression,
            &palette,
            &data,
        )
    }

    fn tga(&self, bits: usize, origin: u8, in_runs: bool) -> Vec<u8> {
        let has_palette = u8::from(bits == 8);
        let image_type = 2 - has_palette + 8 * u8::from(in_runs);
        let mut file = vec![
            2,
            has_palette,
            image_type,
            0,
            0,
            16 * has_palette,
            0,
            24,
            0,
            0,
            0,
            0,
        ];
        file.extend([
            self.width as u8,
            0,
            self.height() as u8,
            0,
            bits as u8,
            origin,
        ]);
        file.extend(b"hi");
        file.extend((0..16 * has_palette).flat_map(|index| self.bgr(index, 24)));
        let mut rows = Vec::from_iter(self.rows(origin & 0x20 != 0).into_iter().map(Vec::from));
        if origin & 0x10 != 0 {
            rows.iter_mut().for_each(|row| row.reverse());
        }
        let pixel = |index| {
            if bits == 8 {
                vec![index]
            } else {
                self.bgr(index, bits)
            }
        };
        for (number, part) in rows.concat().chunks(7).enumerate() {
            if in_runs && number % 2 == 0 {
                for run in part.chunk_by(PartialEq::eq) {
                    file.push(0x7F + run.len() as u8);
                    file.extend(pixel(run[0]));
                }
            } else {
                file.extend(in_runs.then(|| part.len() as u8 - 1));
                file.extend(part.iter().flat_map(|&index| pixel(index)));
            }
        }
        file
    }

    pub fn gif(&self, frames: usize) -> Vec<u8> {
        let [width, height] = [self.width, self.height()].map(|side| side as u16);
        let palette = self.palette.as_flattened();
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, palette).unwrap();
        let frame = gif::Frame::from_indexed_pixels(width, height, self.indices.clone(), None);
        (0..frames).for_each(|_| encoder.write_frame(&frame).unwrap());
        encoder.into_inner().unwrap()
    }

    /// Its pixels' characters include those of C's comments and escapes.
    fn xpm(&self, length: usize) -> String {
        let code = |index: u8| " /*\\c#,{};!'s0.X"[index.into()..][..1].repeat(length);
        let mut strings = vec![format!("{} {} 16 {length}", self.width, self.height())];
        for (index, [red, green, blue]) in (0..).zip(self.palette) {
            strings.push(format!("{} c #{red:02x}{green:02X}{blue:02x}", code(index)));
        }
        let rows = self.rows(true).into_iter();
        strings.extend(rows.map(|row| String::from_iter(row.iter().map(|&index| code(index)))));
        let strings = strings.join("\",\n\"");
        format!("/* XPM */\nstatic char *sample[] = {{\n\"{strings}\"\n}};\n")
    }
}

/// `tables` is the palette or the masks.
pub fn bmp_file(
    size: [i32; 2],
    bits: i32,
    compression: i32,
    tables: &[u8],
    data: &[u8],
) -> Vec<u8> {
    let pixels_at = 54 + tables.len() as i32;
    let fields = [
        0,
        0,
        pixels_at,
        40,
        size[0],
        size[1],
        1 | bits << 16,
        compression,
        0,
        0,
        0,
        0,
        0,
    ];
    [
        b"BM",
        fields.map(i32::to_le_bytes).as_flattened(),
        tables,
        data,
    ]
    .concat()
}
