package dev.chartermcp.core.request;

import dev.chartermcp.mcp.JsonRpcException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.springframework.http.server.reactive.ServerHttpRequest;

/**
 * The tools to which a client keeps its own connection. It is only ever applied to those that the operator has enabled.
 *
 * @param toolsets the names in the URL and those in the header, if any. A tool must be in each of the sets
 */
public record Narrowing(List<Set<String>> toolsets, boolean readOnly) {
    public static final Narrowing NONE = new Narrowing(List.of(), false);

    private static final String TOOLSETS = "toolsets";
    private static final String READ_ONLY = "readOnly";
    private static final List<String> TOOLSET_HEADERS = List.of("X-MCP-Toolsets", "X-MCP-Toolset");
    private static final List<String> READ_ONLY_HEADERS = List.of("X-MCP-Readonly", "X-MCP-Read-Only");
    private static final Set<String> YES = Set.of("true", "1", "yes", "on");
    private static final Set<String> NO = Set.of("false", "0", "no", "off");
    private static final Pattern NAME = Pattern.compile("[a-z0-9_-]{1,64}");
    private static final LevenshteinDistance SLIP = new LevenshteinDistance(2);

    /** What a request's URL and headers ask for. It throws a {@link RequestRefusedException} if that is not clear. */
    public static Narrowing of(ServerHttpRequest request) {
        List<String> inUrl = new ArrayList<>();
        List<String> readOnly = new ArrayList<>();
        if (request.getURI().getRawQuery() != null) {
            request.getQueryParams().forEach((name, values) -> {
                switch (StringUtils.replaceChars(name.toLowerCase(Locale.ROOT), "-_ ", "")) {
                    case "toolsets", "toolset" -> values.forEach(value -> inUrl.add(StringUtils.defaultString(value)));
                    case "readonly" -> values.forEach(value -> readOnly.add(value == null ? "true" : value));
                    default -> refuseIfMisspelt(name);
                }
            });
        }
        List<String> inHeader = new ArrayList<>();
        TOOLSET_HEADERS.forEach(name -> inHeader.addAll(request.getHeaders().getOrEmpty(name)));
        READ_ONLY_HEADERS.forEach(name -> readOnly.addAll(request.getHeaders().getOrEmpty(name)));
        if (inUrl.isEmpty() && inHeader.isEmpty() && readOnly.isEmpty()) {
            return NONE;
        }
        return new Narrowing(
                List.of(inUrl, inHeader).stream()
                        .filter(values -> !values.isEmpty())
                        .map(Narrowing::namesIn)
                        .toList(),
                readOnly.stream().map(Narrowing::isYes).toList().contains(true));
    }

    /** The refusal of a narrowing that cannot be applied. */
    public static RequestRefusedException invalid(String message) {
        return new RequestRefusedException(400, "INVALID_NARROWING", message);
    }

    /** A query that asks for the same as the URL did, with its {@code ?}; empty if there is nothing to ask. */
    public String asQuery() {
        List<String> parts = new ArrayList<>();
        toolsets.stream().limit(1).forEach(names -> parts.add(TOOLSETS + "=" + String.join(",", names)));
        if (readOnly) {
            parts.add(READ_ONLY + "=true");
        }
        return parts.isEmpty() ? "" : "?" + String.join("&", parts);
    }

    /** A client whose parameter was passed over would take itself for narrowed. Others are not ours to judge. */
    private static void refuseIfMisspelt(String parameter) {
        String plain = parameter.toLowerCase(Locale.ROOT);
        if (plain.contains("toolset")
                || plain.contains("readonly")
                || List.of("toolset", "toolsets", "readonly").stream().anyMatch(ours -> SLIP.apply(ours, plain) >= 0)) {
            throw invalid("The URL's \"%s\" is not known. A connection is narrowed by \"%s\" and \"%s\"."
                    .formatted(JsonRpcException.excerpt(parameter), TOOLSETS, READ_ONLY));
        }
    }

    private static Set<String> namesIn(List<String> values) {
        var names = new LinkedHashSet<>(
                List.of(StringUtils.split(String.join(",", values).toLowerCase(Locale.ROOT), ", \t")));
        if (names.isEmpty()) {
            throw invalid("The list of toolsets is empty. Name some, or leave it out for all.");
        }
        for (String name : names) {
            if (!NAME.matcher(name).matches()) {
                throw invalid("\"%s\" is no toolset's name. Separate names with commas."
                        .formatted(JsonRpcException.excerpt(name)));
            }
        }
        return names;
    }

    private static boolean isYes(String value) {
        String word = value.strip().toLowerCase(Locale.ROOT);
        if (!YES.contains(word) && !NO.contains(word)) {
            throw invalid("%s and %s take true or false, not \"%s\"."
                    .formatted(READ_ONLY, READ_ONLY_HEADERS.get(0), JsonRpcException.excerpt(value)));
        }
        return YES.contains(word);
    }
}
