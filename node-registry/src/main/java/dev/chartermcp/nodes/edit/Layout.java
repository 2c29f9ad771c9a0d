package dev.chartermcp.nodes.edit;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.nodes.graph.Digraph;
import dev.chartermcp.nodes.graph.Graph;
import dev.chartermcp.nodes.graph.Node;
import dev.chartermcp.nodes.graph.Position;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Places the nodes that nobody has placed, on a grid read from left to right: each node is one column after its
 * furthest predecessor, and level with the first of them where there is room.
 */
final class Layout {
    static final int COLUMN_WIDTH = 300;
    static final int ROW_HEIGHT = 140;

    private record Cell(long column, long row) {
        static Cell of(Position position) {
            return new Cell(
                    (long) Math.floor(position.x() / COLUMN_WIDTH), (long) Math.floor(position.y() / ROW_HEIGHT));
        }

        Position corner() {
            return new Position((double) column * COLUMN_WIDTH, (double) row * ROW_HEIGHT);
        }
    }

    private final Map<String, Cell> cells = new HashMap<>();
    private final Set<Cell> covered = new HashSet<>();
    private final Map<Long, Long> nextRow = new HashMap<>();

    private Layout() {}

    static Graph of(Graph graph) {
        Layout layout = new Layout();
        graph.nodes().stream().filter(Node::pinned).forEach(layout::reserve);
        Digraph shape = graph.shape();
        // The nodes of a stored cycle are not in the order, and follow it.
        Stream.concat(shape.order().stream(), graph.nodes().stream().map(Node::id))
                .forEach(id -> layout.place(id, shape.predecessors(id)));
        return graph.with(graph.nodes().stream().map(layout::placed).toList(), graph.edges());
    }

    /** A node off the grid reaches into up to four cells. */
    private void reserve(Node node) {
        Position at = requireNonNull(node.position());
        cells.put(node.id(), Cell.of(at));
        for (int right : new int[] {0, COLUMN_WIDTH - 1}) {
            for (int down : new int[] {0, ROW_HEIGHT - 1}) {
                covered.add(Cell.of(new Position(at.x() + right, at.y() + down)));
            }
        }
    }

    private void place(String id, List<String> predecessors) {
        if (cells.containsKey(id)) {
            return;
        }
        List<Cell> before =
                predecessors.stream().map(cells::get).filter(Objects::nonNull).toList();
        long column = before.stream().mapToLong(cell -> cell.column() + 1).max().orElse(0);
        long row = before.stream().mapToLong(Cell::row).min().orElse(0);
        row = Math.max(row, nextRow.getOrDefault(column, row));
        while (covered.contains(new Cell(column, row))) {
            row++;
        }
        nextRow.put(column, row + 1);
        cells.put(id, new Cell(column, row));
    }

    private Node placed(Node node) {
        Position position = requireNonNull(cells.get(node.id())).corner();
        return node.pinned() || position.equals(node.position()) ? node : node.laidOutAt(position);
    }
}
