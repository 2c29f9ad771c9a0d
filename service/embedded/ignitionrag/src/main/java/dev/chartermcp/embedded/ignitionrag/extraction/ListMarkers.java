package dev.chartermcp.embedded.ignitionrag.extraction;

import java.util.List;
import java.util.Locale;
import org.jsoup.nodes.Element;

/** The markers of one list's items, as a browser shows them: other text refers to "step 3" and "point (b)". */
final class ListMarkers {
    private static final List<String> ROMAN_UNITS = List.of("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix");

    private final Element list;
    private final int step;
    private int next;

    ListMarkers(Element list) {
        this.list = list;
        step = list.hasAttr("reversed") ? -1 : 1;
        next = number(list, "start", step > 0 ? 1 : list.childrenSize());
    }

    String next(Element item) {
        if (!list.nameIs("ol")) {
            return "- ";
        }
        int number = number(item, "value", next);
        next = number + step;
        String type = list.attr("type");
        String label = Integer.toString(number);
        if (type.equalsIgnoreCase("a") && number >= 1 && number <= 26) {
            label = Character.toString('a' + number - 1);
        } else if (type.equalsIgnoreCase("i") && number >= 1 && number < 40) {
            label = "x".repeat(number / 10) + ROMAN_UNITS.get(number % 10);
        }
        return (type.matches("[AI]") ? label.toUpperCase(Locale.ROOT) : label) + ". ";
    }

    /** An attribute that holds a whole number. */
    static int number(Element element, String attribute, int otherwise) {
        String value = element.attr(attribute).strip();
        return value.matches("-?\\d{1,9}") ? Integer.parseInt(value) : otherwise;
    }
}
