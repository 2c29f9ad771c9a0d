package dev.chartermcp.embedded.ignitionrag.chunking;

import java.util.BitSet;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Whole rows, a few to a passage, each value beside its column's name. */
final class CsvRows implements Chunker {
    /** Rows are about different things, so a passage holds fewer of them than would fit. */
    private static final int GROUP_CHARS = Prose.MAX_CHARS / 2;

    private static final int MAX_COLUMN_NAME_CHARS = 200;

    @Override
    public List<String> split(String text) {
        return Table.read(text).map(CsvRows::group).orElse(List.of());
    }

    private static List<String> group(Table table) {
        if (table.header().stream().anyMatch(name -> name.length() > MAX_COLUMN_NAME_CHARS)) {
            return List.of();
        }
        Chunks chunks = new Chunks();
        chunks.add(Prose.split(table.caption()));
        StringJoiner group = new StringJoiner("\n");
        for (List<String> row : table.rows()) {
            String line = describe(table.header(), row);
            if (group.length() + line.length() > GROUP_CHARS) {
                chunks.add(Prose.split(group.toString()));
                group = new StringJoiner("\n");
            }
            group.add(line);
        }
        String unused = unusedColumns(table);
        if (!unused.isEmpty()) {
            group.add("Empty columns: " + unused);
        }
        chunks.add(Prose.split(group.toString()));
        return chunks.toList();
    }

    /** No row would mention them. */
    private static String unusedColumns(Table table) {
        BitSet used = new BitSet();
        for (List<String> row : table.rows()) {
            IntStream.range(0, row.size())
                    .filter(column -> !row.get(column).isEmpty())
                    .forEach(used::set);
        }
        return IntStream.range(0, table.header().size())
                .filter(column -> !used.get(column))
                .mapToObj(table.header()::get)
                .filter(name -> !name.isEmpty())
                .collect(Collectors.joining("; "));
    }

    private static String describe(List<String> header, List<String> row) {
        StringJoiner line = new StringJoiner("; ");
        for (int column = 0; column < row.size(); column++) {
            String name = column < header.size() ? header.get(column) : "";
            if (!row.get(column).isEmpty()) {
                line.add(name.isEmpty() ? row.get(column) : name + ": " + row.get(column));
            }
        }
        return line.toString();
    }
}
