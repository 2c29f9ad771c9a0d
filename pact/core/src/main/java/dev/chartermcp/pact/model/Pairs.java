package dev.chartermcp.pact.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.chartermcp.common.Json;
import java.net.URLDecoder;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.springframework.web.util.UriUtils;
import tools.jackson.databind.node.ObjectNode;

/** The encoded {@code a=b&c=d} of a query or a form. */
public record Pairs(String encoded) {
    /** Each name with the list of its values. A name that has no {@code =} has a null. */
    public ObjectNode toJson() {
        ObjectNode all = Json.object();
        pairs().forEach(pair -> all.withArrayProperty(nameOf(pair))
                .add(pair.contains("=") ? decoded(StringUtils.substringAfter(pair, '=')) : null));
        return all;
    }

    /** With {@code value} for each pair called {@code name}. */
    Pairs with(String name, String value) {
        return new Pairs(pairs().map(pair -> nameOf(pair).equals(name)
                        ? StringUtils.substringBefore(pair, '=') + "=" + UriUtils.encode(value, UTF_8)
                        : pair)
                .collect(joining("&")));
    }

    private Stream<String> pairs() {
        return Stream.of(StringUtils.split(encoded, '&'));
    }

    private static String nameOf(String pair) {
        return decoded(StringUtils.substringBefore(pair, '='));
    }

    private static String decoded(String text) {
        try {
            return URLDecoder.decode(text, UTF_8);
        } catch (IllegalArgumentException sentAsGiven) {
            return text;
        }
    }
}
