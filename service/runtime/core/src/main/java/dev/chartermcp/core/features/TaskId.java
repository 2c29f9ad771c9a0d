package dev.chartermcp.core.features;

import java.math.BigInteger;
import java.time.Instant;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.BigIntegerNode;
import tools.jackson.databind.node.StringNode;

/**
 * All that the server knows of a task, so that it needs no table and outlives a restart. It is not signed: the backend
 * decides whose work {@code backendId} names, as it does for the polling tool.
 *
 * @param backendId text or a whole number, which a result must give back as the same
 */
record TaskId(String tool, Instant createdAt, JsonNode backendId) {
    private static final Pattern FORM =
            Pattern.compile("([\\w-]+):(\\d{1,14})(?::(?<text>.+)|=(?<number>-?\\d{1,1000}))", Pattern.DOTALL);

    static Optional<TaskId> parse(String text) {
        Matcher parts = FORM.matcher(text);
        if (!parts.matches()) {
            return Optional.empty();
        }
        JsonNode backendId = parts.group("number") == null
                ? StringNode.valueOf(parts.group("text"))
                : BigIntegerNode.valueOf(new BigInteger(parts.group("number")));
        return Optional.of(new TaskId(parts.group(1), Instant.ofEpochMilli(Long.parseLong(parts.group(2))), backendId));
    }

    String text() {
        return tool + ":" + createdAt.toEpochMilli() + (backendId.isIntegralNumber() ? "=" : ":")
                + backendId.asString();
    }
}
