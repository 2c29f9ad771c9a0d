package dev.chartermcp.embedded.ignitionrag.chunking;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Nothing in delimited text says whether its first row names the columns, so that takes evidence. */
final class ColumnNames {
    /** A number, amount, date, time or address. */
    private static final Pattern VALUE =
            Pattern.compile("[^\\p{L}\\d]*+\\d(?:\\P{L}|[TZeE])*+\\p{L}{0,3}|[^\\s@]++@\\S++|https?://\\S++");

    private static final Pattern YEAR = Pattern.compile("(?:19|20)\\d\\d");
    private static final Pattern NO_VALUE = Pattern.compile("(?i)\\P{L}*+|n/?a|nan|none|null|unknown|free|tb[acd]");
    private static final Pattern IDENTIFIER = Pattern.compile("(?:\\p{Ll}[\\p{Ll}\\d_ -]*+)?");
    private static final Pattern USUAL_NAME = Pattern.compile(
            "(?iu)id|sku|(?:first|last|full)?[ _]?name|title|description"
                    + "|question|answer|category|type|status|city|country|region|address|e-?mail|date|item|product|price|term"
                    + "|definition|key|value|notes?|comments?|nom|prénom|titre|réponse|catégorie|ville|pays|produit|prix");

    private ColumnNames() {}

    static boolean head(Table table) {
        List<String> first = table.header();
        return first.stream().noneMatch(cell -> matches(VALUE, cell) && !matches(YEAR, cell))
                && IntStream.range(0, first.size()).anyMatch(column -> isName(table, column));
    }

    private static boolean isName(Table table, int column) {
        String top = table.header().get(column);
        List<String> below = table.rows().stream()
                .filter(row -> column < row.size() && !row.get(column).isEmpty())
                .map(row -> row.get(column))
                .toList();
        if (matches(NO_VALUE, top) || below.isEmpty() || below.contains(top)) {
            return false;
        }
        boolean overValues = matches(VALUE, below.get(0))
                && below.stream().filter(cell -> matches(VALUE, cell)).count() * 2 > below.size();
        boolean overCapitals = below.stream().allMatch(cell -> Character.isUpperCase(cell.charAt(0)))
                && table.header().stream().allMatch(cell -> matches(IDENTIFIER, cell));
        return overValues || overCapitals || matches(USUAL_NAME, top);
    }

    private static boolean matches(Pattern kind, String cell) {
        return kind.matcher(cell).matches();
    }
}
