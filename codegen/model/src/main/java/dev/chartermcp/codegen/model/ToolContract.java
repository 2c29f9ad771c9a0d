package dev.chartermcp.codegen.model;

import dev.chartermcp.codegen.schema.Direction;
import dev.chartermcp.codegen.schema.Paging;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.codegen.source.Source;
import dev.chartermcp.spi.Scope;
import dev.chartermcp.spi.contract.Binding;
import dev.chartermcp.spi.contract.Tool;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * One file in tools/.
 *
 * @param source its examples have no argument that the binding fixes
 * @param input without such arguments, and before it is closed or paged
 * @param output narrowed to what the binding selects
 * @param modes the modes that offer it
 * @param binding absent if a handler implements it, or if its binding is broken
 */
public record ToolContract(
        Source source,
        List<String> modes,
        Schema input,
        @Nullable Schema output,
        @Nullable Binding binding) {

    public String name() {
        return source.get("name").text();
    }

    public String title() {
        return source.get("title").text();
    }

    public String description() {
        return source.get("description").text();
    }

    public String toolset() {
        return source.get("toolset").text();
    }

    public boolean isBound() {
        return source.has("backend");
    }

    public boolean readOnly() {
        return source.find("annotations.readOnlyHint").isTrue();
    }

    public boolean destructive() {
        return source.find("annotations.destructiveHint").isTrue();
    }

    public Scope scope() {
        boolean reads = source.has("scope") ? source.get("scope").text().equals(Scope.READ.wireName()) : readOnly();
        return reads ? Scope.READ : Scope.WRITE;
    }

    public boolean needsTenant() {
        return !source.has("needsTenant") || source.get("needsTenant").isTrue();
    }

    public boolean ai() {
        return source.get("ai").isTrue();
    }

    /** The input schema, and the output schema if there is one. */
    public Stream<Schema> schemas() {
        return Stream.concat(Stream.of(input), Stream.ofNullable(output));
    }

    public List<Tool.Alias> aliases() {
        return source.get("aliases").elements().stream()
                .map(alias -> new Tool.Alias(
                        alias.get("name").text(), alias.get("arguments").mapFields(Source::text)))
                .toList();
    }

    /** Those that people are shown, which expect no error. */
    public List<Tool.Example> examples() {
        return source.get("examples").elements().stream()
                .filter(example -> !example.has("error"))
                .map(example -> new Tool.Example(
                        example.get("description").text(),
                        example.get("arguments").value()))
                .toList();
    }

    public boolean isPaged() {
        return readOnly() && output != null && Paging.arraysIn(output).findAny().isPresent();
    }

    /** What the server holds arguments to. */
    public Schema enforcedInput() {
        Set<String> retired = aliases().stream()
                .flatMap(alias -> alias.arguments().keySet().stream())
                .collect(Collectors.toSet());
        return Paging.withCursor(Direction.strict(isPaged() ? Paging.withOffset(input) : input), retired);
    }

    /** What the server holds results to. */
    public Optional<Schema> enforcedOutput() {
        return Optional.ofNullable(output)
                .map(schema -> Paging.withNotice(schema, isPaged()))
                .map(Direction::tolerant)
                .map(Direction::redacted);
    }

    /** Its entry in {@code tools/list}. */
    public ObjectNode listing(String mode) {
        return entry(mode).toJson();
    }

    public ToolEntry entry(String mode) {
        return new ToolEntry(this, mode);
    }
}
