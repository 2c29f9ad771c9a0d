package dev.chartermcp.core.backend;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.schema.Schemas;
import dev.chartermcp.spi.contract.Binding.Place;
import dev.chartermcp.spi.contract.Operation;
import java.lang.annotation.Annotation;
import java.lang.reflect.Parameter;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.CookieValue;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestParam;
import tools.jackson.databind.JsonNode;

/**
 * Where a generated client's argument goes in the request.
 *
 * @param isJoined whether it is a list that Java takes as one string, with commas between the items
 */
record ClientParameter(Place place, String name, boolean required, boolean isJoined) {
    static ClientParameter of(Parameter parameter, Operation operation) {
        for (Annotation annotation : parameter.getAnnotations()) {
            if (annotation instanceof PathVariable path) {
                return of(Place.PATH, path.name(), path.required(), parameter, operation);
            } else if (annotation instanceof RequestParam query) {
                return of(Place.QUERY, query.name(), query.required(), parameter, operation);
            } else if (annotation instanceof RequestHeader header) {
                return of(Place.HEADER, header.name(), header.required(), parameter, operation);
            } else if (annotation instanceof CookieValue cookie) {
                return of(Place.COOKIE, cookie.name(), cookie.required(), parameter, operation);
            } else if (annotation instanceof RequestBody body) {
                return new ClientParameter(Place.WHOLE_BODY, "body", body.required(), false);
            }
        }
        throw new IllegalArgumentException(parameter + " has no place in a request for " + operation.id());
    }

    private static ClientParameter of(
            Place place, String name, boolean required, Parameter parameter, Operation operation) {
        boolean isJoined = parameter.getType() == String.class
                && operation.parameters().stream()
                        .filter(described ->
                                described.place() == place && described.name().equals(name))
                        .anyMatch(described -> Schemas.allows(described.schema(), "array"));
        return new ClientParameter(place, name, required, isJoined);
    }

    void put(@Nullable Object argument, RequestWriter.Draft draft) {
        if (argument == null) {
            if (required) {
                throw new IllegalArgumentException(
                        "The client was given null for %s, which is required.".formatted(name));
            }
            return;
        }
        Object value = isJoined ? List.of(((String) argument).split(",", -1)) : argument;
        draft.put(place, name, value instanceof JsonNode tree ? tree : Json.MAPPER.valueToTree(value));
    }
}
