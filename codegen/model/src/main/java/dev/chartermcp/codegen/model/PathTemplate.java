package dev.chartermcp.codegen.model;

import static java.util.stream.Collectors.toCollection;

import dev.chartermcp.spi.contract.Binding;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * What is sent of a key of an OpenAPI document's {@code paths}. A {@code #fragment} only tells two operations apart.
 *
 * @param route what precedes any {@code ?} or {@code #}
 * @param fixedQuery the pairs after {@code ?}, as written
 * */
public record PathTemplate(String route, List<String> fixedQuery) {
    private static final Pattern VARIABLE = Pattern.compile("\\{([^{}]+)}");
    private static final Pattern STRAY = Pattern.compile("[{}\\\\\\p{Cc}]");

    public static PathTemplate of(String path) {
        String sent = StringUtils.substringBefore(path, '#');
        return new PathTemplate(
                StringUtils.substringBefore(sent, '?'),
                List.of(StringUtils.split(StringUtils.substringAfter(sent, '?'), '&')));
    }

    /** The names in braces. */
    public Set<String> variables() {
        return VARIABLE.matcher(sent())
                .results()
                .map(found -> found.group(1))
                .collect(toCollection(LinkedHashSet::new));
    }

    /** Whether the fixed query already has a value under the name of {@code parameter}. */
    public boolean fixes(OperationContract.Parameter parameter) {
        return fixedQuery.stream()
                .anyMatch(pair -> parameter.is(Binding.Place.QUERY, StringUtils.substringBefore(pair, '=')));
    }

    /** What keeps it from being sent, as the end of a sentence. */
    public Optional<String> fault() {
        if (!route.startsWith("/")) {
            return Optional.of("does not start with /");
        }

        return STRAY.matcher(VARIABLE.matcher(sent()).replaceAll("")).find()
                ? Optional.of("has a stray brace, backslash or control character")
                : Optional.empty();
    }

    /** All that reaches the backend. */
    public String sent() {
        return fixedQuery.isEmpty() ? route : route + "?" + String.join("&", fixedQuery);
    }
}
