package dev.chartermcp.test;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.chartermcp.spi.contract.Operation;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.web.util.UriUtils;

/** One operation of one catalogue's backend, and the requests that are meant for it. */
record BackendRoute(String catalogue, String operationId, String method, String template) {
    private static final Pattern VARIABLE = Pattern.compile("\\{[^}]*}");

    static BackendRoute of(String catalogue, Operation operation) {
        return new BackendRoute(catalogue, operation.id(), operation.method(), operation.path());
    }

    /** It goes by segment, since an encoded slash is part of a value. */
    boolean matches(String requestMethod, String rawPath) {
        List<String> wanted = List.of(template.split("/", -1));
        List<String> given = List.of(rawPath.split("/", -1));
        return method.equals(requestMethod)
                && wanted.size() == given.size()
                && IntStream.range(0, wanted.size())
                        .allMatch(i -> UriUtils.decode(given.get(i), UTF_8).matches(patternOf(wanted.get(i))));
    }

    /** Of two routes that match, the one with more fixed text is meant: {@code /notes/search} and not {@code /notes/{id}}. */
    int fixedLength() {
        return VARIABLE.matcher(template).replaceAll("").length();
    }

    private static String patternOf(String segment) {
        return Stream.of(VARIABLE.split(segment, -1)).map(Pattern::quote).collect(joining("(?s:.+)"));
    }
}
