final class Cell {
    final int row;
    final int col;

    Cell(int row, int col) {
        this.row = row;
        this.col = col;
    }

    Cell step(String move) {
        switch (move) {
            case "N": return new Cell(row - 1, col);
            case "E": return new Cell(row, col + 1);
            case "S": return new Cell(row + 1, col);
            default: return new Cell(row, col - 1);
        }
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Cell && ((Cell) other).row == row && ((Cell) other).col == col;
    }

    @Override
    public int hashCode() {
        return row * 1024 + col;
    }
}
