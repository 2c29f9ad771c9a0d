package dev.chartermcp.core.features;

import java.time.Instant;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * All that the server knows of a task, so that it needs no table and outlives a restart. It is not signed: the backend
 * decides whose work {@code backendId} names, as it does for the polling tool.
 */
record TaskId(String tool, Instant createdAt, String backendId) {
    private static final Pattern FORM = Pattern.compile("([\\w-]+):(\\d{1,14}):(.+)", Pattern.DOTALL);

    static Optional<TaskId> parse(String text) {
        Matcher parts = FORM.matcher(text);
        return parts.matches()
                ? Optional.of(new TaskId(
                        parts.group(1), Instant.ofEpochMilli(Long.parseLong(parts.group(2))), parts.group(3)))
                : Optional.empty();
    }

    String text() {
        return tool + ":" + createdAt.toEpochMilli() + ":" + backendId;
    }
}
