/// Where a level's cells were written.
#[derive(Debug, Clone)]
pub(crate) struct Origin {
    pub file: String,
    /// In a text map, the line and column of each cell.
    pub rows: Vec<Vec<[u32; 2]>>,
}

impl Origin {
    pub fn file(file: String) -> Self {
        Self {
            file,
            rows: Vec::new(),
        }
    }

    pub fn locate(&self, x: i32, y: i32) -> String {
        match self
            .rows
            .get(y as usize)
            .and_then(|row| row.get(x as usize))
        {
            Some([line, column]) => format!("{}:{line}:{column}", self.file),
            None => format!("{}: cell {x},{y}", self.file),
        }
    }
}
