package dev.chartermcp.embedded.ignitionrag.chunking;

import java.util.BitSet;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Whole rows, a few to a passage, each value beside its column's name. If the first row may be data, no value is
 * labelled and that row heads each passage, which is true either way.
 */
final class CsvRows implements Chunker {
    /** Rows are about different things, so a passage holds fewer of them than would fit. */
    private static final int GROUP_CHARS = Prose.MAX_CHARS / 2;

    private static final int MAX_COLUMN_NAME_CHARS = 200;

    @Override
    public List<String> split(String text) {
        return Table.read(text).map(CsvRows::group).orElse(List.of());
    }

    private static List<String> group(Table table) {
        Chunks chunks = new Chunks();
        chunks.add(Prose.split(table.caption()));
        Stream<String> rows = table.rows().stream().map(CsvRows::plain);
        String first = plain(table.header());
        if (table.header().stream().allMatch(name -> name.length() <= MAX_COLUMN_NAME_CHARS)
                && ColumnNames.head(table)) {
            String unused = unusedColumns(table);
            Stream<String> note = unused.isEmpty() ? Stream.empty() : Stream.of("Empty columns: " + unused);
            add(chunks, "", Stream.concat(table.rows().stream().map(row -> describe(table.header(), row)), note));
        } else if (first.length() <= MAX_COLUMN_NAME_CHARS) {
            add(chunks, first, rows);
        } else {
            add(chunks, "", Stream.concat(Stream.of(first), rows));
        }
        return chunks.toList();
    }

    private static void add(Chunks chunks, String heading, Stream<String> lines) {
        StringBuilder group = new StringBuilder();
        lines.forEachOrdered(line -> {
            if (group.length() + line.length() > GROUP_CHARS) {
                chunks.add(Prose.under(heading, group.toString()));
                group.setLength(0);
            }
            group.append(group.isEmpty() ? "" : "\n").append(line);
        });
        chunks.add(Prose.under(heading, group.toString()));
    }

    private static String plain(List<String> row) {
        int end = row.size();
        while (row.get(end - 1).isEmpty()) {
            end--;
        }
        return String.join(" | ", row.subList(0, end));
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
