package dev.chartermcp.pact.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.chartermcp.codegen.model.PathTemplate;
import dev.chartermcp.pact.model.FilledRequest;
import dev.chartermcp.pact.model.PactRequest;
import dev.chartermcp.pact.model.Pairs;
import dev.chartermcp.pact.model.StateUse;
import dev.chartermcp.spi.contract.Binding.Place;
import dev.chartermcp.spi.contract.Operation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.web.util.UriUtils;
import tools.jackson.databind.JsonNode;

/** Finds the places of a state's values in a request that has been written. */
public final class PlacedUses {
    private static final Pattern PARAMETER = Pattern.compile("\\{([^}]+)}");

    private PlacedUses() {}

    /** Whether the request has a place for {@code use} that a verifier can fill. */
    public static boolean hasPlace(PactRequest request, StateUse use) {
        String name = use.path().isEmpty() ? "" : use.path().get(0);
        return switch (use.place()) {
            case PATH -> use.path().size() == 1;
            case QUERY -> isSingle(request.query(), use);
            case HEADER -> use.path().size() == 1 && request.headers().containsKey(name);
            case BODY_FIELD ->
                request.isForm()
                        ? isSingle(request.body().text(), use)
                        : FilledRequest.at(request.json(), use.path()).isValueNode();
            case COOKIE, WHOLE_BODY -> false;
        };
    }

    /** It throws an {@link IllegalArgumentException} if there is none. */
    public static void requirePlace(PactRequest request, StateUse use) {
        if (use.path().isEmpty() || !hasPlace(request, use)) {
            throw new IllegalArgumentException(
                    "Pact cannot put %s where it is sent. It fills only a plain path, query or header parameter, a value in a JSON body, or a form's field."
                            .formatted(use.expression()));
        }
    }

    /** The request with these uses, which have their places in it. {@code examples} has what was written there. */
    public static PactRequest in(PactRequest request, Operation operation, Map<StateUse, String> examples) {
        List<StateUse> placed = new ArrayList<>();
        Map<String, StateUse> inPath = new HashMap<>();
        examples.keySet().forEach(use -> {
            if (use.place() == Place.PATH) {
                inPath.put(use.path().get(0), use);
            } else {
                placed.add(use);
            }
        });
        if (!inPath.isEmpty()) {
            placed.add(0, new StateUse(Place.PATH, List.of(), expression(request.path(), operation, inPath, examples)));
        }
        return request.using(List.copyOf(placed));
    }

    private static boolean isSingle(String pairs, StateUse use) {
        JsonNode values = new Pairs(pairs).toJson().path(use.path().get(0));
        return use.path().size() == 1 && values.size() == 1;
    }

    /** The path as it was sent, with an expression in place of each of those parameters. */
    private static String expression(
            String path, Operation operation, Map<String, StateUse> inPath, Map<StateUse, String> examples) {
        String template = PathTemplate.of(operation.path()).route();
        List<StateUse> inOrder = new ArrayList<>();
        var regex = new StringBuilder();
        Matcher parameter = PARAMETER.matcher(template);
        int from = 0;
        for (; parameter.find(); from = parameter.end()) {
            regex.append(asWritten(template.substring(from, parameter.start())));
            StateUse use = inPath.get(parameter.group(1));
            if (use == null) {
                regex.append("[^/]*");
            } else {
                inOrder.add(use);
                regex.append('(')
                        .append(asWritten(examples.getOrDefault(use, "")))
                        .append(')');
            }
        }
        Matcher sent =
                Pattern.compile(regex + asWritten(template.substring(from))).matcher(path);
        if (!sent.matches()) {
            throw new IllegalArgumentException("Its path, %s, has no plain place for a state's value.".formatted(path));
        }
        var expression = new StringBuilder(path);
        for (int group = inOrder.size(); group > 0; group--) {
            expression.replace(
                    sent.start(group), sent.end(group), inOrder.get(group - 1).expression());
        }
        return expression.toString();
    }

    /** A pattern for {@code text}, of which any character may be percent-encoded. */
    private static String asWritten(String text) {
        return text.codePoints()
                .mapToObj(Character::toString)
                .map(one -> Stream.of(UriUtils.encode(one, UTF_8), one)
                        .distinct()
                        .map(Pattern::quote)
                        .collect(joining("|", "(?:", ")")))
                .collect(joining());
    }
}
