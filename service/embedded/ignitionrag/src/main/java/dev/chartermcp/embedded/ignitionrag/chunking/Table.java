package dev.chartermcp.embedded.ignitionrag.chunking;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;

/**
 * Delimited text as spreadsheets save it.
 *
 * @param caption what stands above the header, such as a title
 * @param header the first row, which {@link ColumnNames} may find to be data
 * @param regularRows how many rows, the header among them, have the usual number of columns
 */
record Table(String caption, List<String> header, List<List<String>> rows, long regularRows) {

    /** Takes the delimiter that gives the most regular table. A comma loses ties, as it also occurs in numbers. */
    static Optional<Table> read(String text) {
        // A chat puts a code fence around a table, and Excel may name the delimiter on the first line.
        String content = text.replaceFirst("(?s)\\A```\\w*\n(.*)\n```\\z", "$1").replaceFirst("\\A\"?sep=.\"?\n", "");
        return Stream.of('\t', ';', '|', ',')
                .map(delimiter -> records(content, delimiter))
                .flatMap(records -> regular(records).or(() -> ragged(records)).stream())
                .max(Comparator.comparingLong(Table::regularRows));
    }

    /** Some programs leave out the empty cells at the end of a row. */
    private static Optional<Table> ragged(List<List<String>> records) {
        int width = records.stream().mapToInt(List::size).max().orElse(0);
        return records.stream().filter(row -> row.size() > 1).count() < 2
                ? Optional.empty()
                : withHeader(records, width, 1).filter(table -> table.header().size() == width);
    }

    private static Optional<Table> regular(List<List<String>> records) {
        return records.stream().collect(groupingBy(List::size, counting())).entrySet().stream()
                .filter(width ->
                        width.getKey() > 1 && width.getValue() * 2 > records.size() - 3 && width.getValue() > 1)
                .max(Map.Entry.comparingByValue())
                .flatMap(width -> withHeader(records, width.getKey(), width.getValue()));
    }

    /** The header is the first row that names most of the columns in use. */
    private static Optional<Table> withHeader(List<List<String>> records, int width, long regularRows) {
        long columns = records.stream()
                .filter(row -> row.size() == width)
                .mapToLong(Table::filled)
                .max()
                .orElseThrow();
        int header = 0;
        while (records.get(header).size() < columns - 1 || filled(records.get(header)) * 2 <= columns) {
            header++;
        }
        String caption = records.subList(0, header).stream()
                .map(row -> String.join(" ", row).strip())
                .collect(joining("\n"));
        List<List<String>> rows = records.subList(header + 1, records.size());
        return rows.isEmpty()
                ? Optional.empty()
                : Optional.of(new Table(caption, records.get(header), rows, regularRows));
    }

    private static List<List<String>> records(String text, char delimiter) {
        CSVFormat format = CSVFormat.DEFAULT
                .builder()
                .setDelimiter(delimiter)
                .setIgnoreSurroundingSpaces(true)
                .setTrailingData(true)
                .setTrim(true)
                .get();
        try (CSVParser parser = CSVParser.parse(text, format)) {
            return parser.stream()
                    .map(row -> List.of(row.values()))
                    .filter(row -> filled(row) > 0)
                    .toList();
        } catch (IOException | UncheckedIOException unclosedQuote) {
            return List.of();
        }
    }

    private static long filled(List<String> row) {
        return row.stream().filter(cell -> !cell.isEmpty()).count();
    }
}
