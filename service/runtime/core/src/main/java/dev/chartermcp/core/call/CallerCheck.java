package dev.chartermcp.core.call;

import dev.chartermcp.spi.Caller;
import dev.chartermcp.spi.ToolException;
import dev.chartermcp.spi.contract.Binding;
import dev.chartermcp.spi.contract.Marks;
import dev.chartermcp.spi.contract.Tool;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Keeps a call that names someone else from acting on its caller instead. An argument says who is calling if the tool
 * does not declare it, and it is named like a field that is bound to the caller or like a part of the caller. It is
 * checked and then removed, so no action sees it.
 */
final class CallerCheck {
    /** Each such argument, with the part of the caller that it stands for. */
    private final Map<String, String> claims = new LinkedHashMap<>();

    private final List<Binding.Route> callerFields;
    private final List<String> wholeBodies;
    private final boolean overwrites;

    CallerCheck(Tool tool, boolean overwrites) {
        this.overwrites = overwrites;
        Binding binding = tool.binding();
        List<Binding.Route> routes = binding == null ? List.of() : binding.arguments();
        callerFields = binding == null ? List.of() : binding.callerFields();
        wholeBodies = routes.stream()
                .filter(route -> route.place() == Binding.Place.WHOLE_BODY)
                .map(Binding.Route::source)
                .toList();
        Marks.IDENTITY_FIELDS.stream().sorted().forEach(name -> claims.put(name, name));
        if (!overwrites) {
            // Whoever sends the field that a renamed argument fills means that argument, and must be told its name.
            routes.forEach(route -> claims.remove(route.name()));
            Stream.ofNullable(binding)
                    .flatMap(bound -> bound.fixed().stream())
                    .forEach(fixed -> claims.remove(fixed.name()));
        }
        callerFields.forEach(route -> claims.put(route.name(), route.source()));
        claims.keySet().removeAll(tool.inputSchema().path("properties").propertyNames());
    }

    /** The arguments that are this check's business, and not the input schema's. */
    Set<String> claims() {
        return claims.keySet();
    }

    ToolAction around(ToolAction action) {
        return (arguments, context) -> {
            apply(arguments, context.caller());
            return action.run(arguments, context);
        };
    }

    /** Changes {@code arguments} in place, or throws a {@link ToolException}. */
    void apply(ObjectNode arguments, Caller caller) {
        claims.forEach((name, part) -> check(name, arguments.remove(name), partOf(caller, part)));
        for (String name : wholeBodies) {
            JsonNode body = arguments.path(name);
            for (JsonNode item : body.isArray() ? body : List.of(body)) {
                if (item instanceof ObjectNode object) {
                    callerFields.forEach(field -> checkInBody(name, object, field, caller));
                }
            }
        }
    }

    static @Nullable String partOf(Caller caller, String part) {
        return switch (part) {
            case "userId" -> caller.userId();
            case "organizationId" -> caller.organizationId();
            case "scopeType" -> caller.scopeType().wireName();
            default -> throw new IllegalArgumentException("A caller has no " + part);
        };
    }

    /** A body may repeat the id that the path or the query takes from the caller. */
    private void checkInBody(String argument, ObjectNode body, Binding.Route field, Caller caller) {
        String own = partOf(caller, field.source());
        JsonNode given = body.get(field.name());
        check(argument + "." + field.name(), given, own);
        if (namesAnother(given, own)) {
            body.put(field.name(), own);
        }
    }

    private void check(String name, @Nullable JsonNode given, @Nullable String own) {
        if (!overwrites && namesAnother(given, own)) {
            throw new ToolException(
                    "INVALID_ARGUMENTS",
                    "%s is not the caller's own, and this tool takes it from the caller's credential.".formatted(name),
                    "Nothing was changed. This tool cannot act as anyone else, so leave %s out only if you mean the caller."
                            .formatted(name));
        }
    }

    /** Null and blank text are how clients say "not given". */
    private static boolean namesAnother(@Nullable JsonNode given, @Nullable String own) {
        if (given == null || given.isNull()) {
            return false;
        }
        if (!given.isString() && !given.isIntegralNumber()) {
            return true;
        }
        String named = given.asString().strip();
        return !named.isEmpty() && !named.equals(own);
    }
}
