package dev.chartermcp.codegen.load;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CaseFormat;
import dev.chartermcp.codegen.source.Source;
import dev.chartermcp.spi.contract.Binding.Place;
import dev.chartermcp.spi.contract.Operation.Style;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** OpenAPI's {@code style} and {@code explode}: which a place may have, and what holds where they are left out. */
public final class Styles {
    /** Swagger 2.0 allows these in every place. */
    private static final List<Style> DELIMITED =
            List.of(Style.SPACE_DELIMITED, Style.PIPE_DELIMITED, Style.TAB_DELIMITED);

    record Written(Style style, boolean explode, boolean allowReserved) {}

    private Styles() {}

    /** As a contract spells it, such as {@code deepObject}. */
    public static String nameOf(Style style) {
        return CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.LOWER_CAMEL, style.name());
    }

    public static Style usualIn(Place place) {
        return allowedIn(place).get(0);
    }

    /** OpenAPI leaves deepObject undefined unless it explodes. */
    public static boolean usuallyExplodes(Style style) {
        return style == Style.FORM || style == Style.DEEP_OBJECT;
    }

    /** Empty if {@code place} cannot have the style that {@code source} names. */
    static Optional<Written> read(Source source, Place place) {
        String name = source.get("style").text();
        // OpenAPI 3.2's style for cookies is form without percent-encoding.
        boolean rawCookie = place == Place.COOKIE && name.equals("cookie");
        // Descriptions often confuse the two plain styles, and each place has only one of them.
        Optional<Style> style = rawCookie || List.of("", "form", "simple").contains(name)
                ? Optional.of(usualIn(place))
                : allowedIn(place).stream()
                        .filter(each -> nameOf(each).equals(name))
                        .findFirst();
        return style.map(found -> new Written(
                found,
                found == Style.DEEP_OBJECT || source.get("explode").value().booleanValue(usuallyExplodes(found)),
                rawCookie || source.get("allowReserved").isTrue()));
    }

    static String hintFor(Place place) {
        return allowedIn(place).stream().map(Styles::nameOf).collect(joining(", ", "Use one of ", "."));
    }

    private static List<Style> allowedIn(Place place) {
        Stream<Style> own = switch (place) {
            case PATH -> Stream.of(Style.SIMPLE, Style.LABEL, Style.MATRIX);
            case HEADER -> Stream.of(Style.SIMPLE);
            case COOKIE -> Stream.of(Style.FORM);
            case QUERY, BODY_FIELD, WHOLE_BODY -> Stream.of(Style.FORM, Style.DEEP_OBJECT);
        };
        return Stream.concat(own, DELIMITED.stream()).toList();
    }
}
