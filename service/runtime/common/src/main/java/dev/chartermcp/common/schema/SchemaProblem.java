package dev.chartermcp.common.schema;

/**
 * One way in which a value breaks its schema.
 *
 * @param path the field, such as {@code position.x} or {@code skillIds[2]}; empty for the value as a whole
 * @param keyword the schema keyword that was broken, such as {@code required} or {@code additionalProperties}
 * @param message a sentence that names the field and what it accepts, and never repeats the value
 */
public record SchemaProblem(String path, String keyword, String message) {}
