package dev.chartermcp.core.backend;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.Marks;
import dev.chartermcp.spi.contract.Operation;
import dev.chartermcp.spi.contract.Tool;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.web.util.UriUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Finds the values of secret fields in an exchange, so that a backend which puts them in an error gives none away. */
final class SentSecrets {
    private static final int MAX_SECRETS = 1_000;

    /** In lower case, as the case of a header's name does not count. */
    private final Set<String> fieldNames = new HashSet<>();

    SentSecrets(Catalogue catalogue) {
        // Schemas share their parts, so each is looked at once.
        Set<JsonNode> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        catalogue.tools().forEach(tool -> collect(tool, seen));
        catalogue.backend().operations().forEach(operation -> collect(operation, seen));
    }

    /** {@code credentials}, and all else that an error must not show. */
    SecretMask toBlank(SecretMask credentials, @Nullable BackendRequest request, BackendReply reply) {
        List<String> secrets = Stream.concat(
                        request == null ? Stream.<String>empty() : in(request), in(reply.jsonIfAny()))
                .distinct()
                .toList();
        return secrets.size() > MAX_SECRETS || isBrokenJsonWithSecret(reply)
                ? SecretMask.EVERYTHING
                : credentials.and(secrets);
    }

    /** Whether the catalogue calls any field of this name secret. */
    boolean isName(String field) {
        return fieldNames.contains(field.toLowerCase(Locale.ROOT));
    }

    boolean isNamedIn(String text) {
        return fieldNames.stream().anyMatch(text.toLowerCase(Locale.ROOT)::contains);
    }

    /** It would be shown as text, in which a field's value cannot be found. */
    private boolean isBrokenJsonWithSecret(BackendReply reply) {
        if (fieldNames.isEmpty() || !reply.jsonIfAny().isMissingNode()) {
            return false;
        }
        String start = StringUtils.left(ErrorWords.textOf(reply), ErrorWords.MAX_MESSAGE);
        return (start.startsWith("{") || start.startsWith("[")) && isNamedIn(start);
    }

    /** Those in the body, the query, the headers and the cookies. */
    Stream<String> in(BackendRequest request) {
        ObjectNode parameters = Json.object();
        request.headers().forEach(parameters::put);
        Stream.concat(
                        Stream.of(StringUtils.split(StringUtils.substringAfter(request.target(), '?'), '&')),
                        Stream.of(StringUtils.split(request.headers().getOrDefault(BackendRequest.COOKIE, ""), "; ")))
                .forEach(pair -> parameters
                        .withArrayProperty("?")
                        .addObject()
                        .put(
                                decoded(StringUtils.substringBefore(pair, '=')),
                                decoded(StringUtils.substringAfter(pair, '='))));
        return Stream.concat(
                in(parameters),
                request.body() == null ? Stream.empty() : in(request.body().value()));
    }

    private static String decoded(String text) {
        try {
            return UriUtils.decode(text, UTF_8);
        } catch (IllegalArgumentException sentAsGiven) {
            return text;
        }
    }

    /** Those at any depth of a body, such as the stored record that a conflict is answered with. */
    private Stream<String> in(JsonNode body) {
        Set<String> values = new LinkedHashSet<>();
        gather(body, /* isSecret= */ false, values);
        return values.stream();
    }

    private void gather(JsonNode value, boolean isSecret, Set<String> values) {
        if (value.isObject()) {
            value.forEachEntry((name, field) -> gather(field, isSecret || isName(name), values));
        } else if (value.isArray()) {
            value.forEach(item -> gather(item, isSecret, values));
        } else if (isSecret && (value.isNumber() || !value.stringValue("").isBlank())) {
            values.add(value.asString());
        }
    }

    private void collect(Tool tool, Set<JsonNode> seen) {
        collect(tool.inputSchema(), seen);
        collect(tool.outputSchema(), seen);
        if (tool.binding() != null) {
            tool.binding().arguments().stream()
                    .filter(route ->
                            Marks.isSecret(tool.inputSchema().path("properties").path(route.source())))
                    .forEach(route -> add(route.name()));
        }
    }

    private void collect(Operation operation, Set<JsonNode> seen) {
        operation.parameters().stream()
                .filter(parameter -> Marks.isSecret(parameter.schema()))
                .forEach(parameter -> add(parameter.name()));
        collect(operation.bodySchema(), seen);
        operation.replies().forEach(reply -> collect(reply.schema(), seen));
        operation.secretNames().forEach(this::add);
    }

    private void collect(@Nullable JsonNode schema, Set<JsonNode> seen) {
        if (schema != null && schema.isContainer() && seen.add(schema)) {
            schema.path("properties").forEachEntry((name, property) -> {
                if (Marks.isSecret(property)) {
                    add(name);
                }
            });
            schema.forEach(part -> collect(part, seen));
        }
    }

    private void add(String name) {
        fieldNames.add(name.toLowerCase(Locale.ROOT));
    }
}
