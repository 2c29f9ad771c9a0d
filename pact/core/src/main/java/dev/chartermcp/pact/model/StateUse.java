package dev.chartermcp.pact.model;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.spi.contract.Binding.Place;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A place in a request that takes values from the provider state.
 *
 * @param place the path, the query, a header or a field of the body
 * @param path a parameter's name, or the way to a value in the body. It is empty for the request's path, which is filled
 *     as a whole
 * @param expression the text there, with <code>${name}</code> for each value, as Pact writes it
 */
public record StateUse(Place place, List<String> path, String expression) {
    public static final String USER = "userId";
    public static final String ORGANIZATION = "organizationId";

    /** The values that say who is calling. */
    public static final Set<String> OF_THE_CALLER = Set.of(USER, ORGANIZATION);

    private static final Pattern VALUE = Pattern.compile("\\$\\{([\\w-]+)}");

    /** A place that holds one value and nothing else. */
    public static StateUse of(Place place, List<String> path, String name) {
        return new StateUse(place, path, "${" + name + "}");
    }

    public Stream<String> names() {
        return VALUE.matcher(expression).results().map(found -> found.group(1));
    }

    /** The text, with each value as {@code encoding} writes it. */
    public String fill(Map<String, String> values, UnaryOperator<String> encoding) {
        return VALUE.matcher(expression)
                .replaceAll(found -> Matcher.quoteReplacement(
                        encoding.apply(requireNonNull(values.get(found.group(1)), found.group(1)))));
    }
}
