package dev.chartermcp.codegen.choice;

import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.model.OperationContract;
import dev.chartermcp.codegen.model.ToolContract;
import dev.chartermcp.codegen.source.Source;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a pattern can know an operation or a tool by. Any part may be empty.
 *
 * @param names the tool's name, and each spelling of the operationId
 */
public record Candidate(List<String> names, List<String> tags, String method, String path) {
    /** The key of an imported operation that keeps the id and the tags which the description gave it. */
    public static final String DESCRIBED_AS = "x-described-as";

    /** The operation whose tool is called {@code name}, in a description or in a catalogue. */
    public static Candidate of(String name, OperationContract operation) {
        List<Source> spellings = List.of(operation.source().get(DESCRIBED_AS), operation.source());
        return new Candidate(
                Stream.concat(
                                Stream.of(name, operation.id()),
                                spellings.stream()
                                        .map(each -> each.get("operationId").text()))
                        .filter(text -> !text.isEmpty())
                        .distinct()
                        .toList(),
                spellings.stream()
                        .flatMap(each -> each.get("tags").elements().stream())
                        .map(Source::text)
                        .toList(),
                operation.method(),
                operation.path());
    }

    /** A catalogue's tool, whose toolset counts as a tag. */
    public static Candidate of(CatalogueContract catalogue, ToolContract tool) {
        Candidate plain = catalogue
                .operationOf(tool)
                .map(operation -> of(tool.name(), operation))
                .orElseGet(() -> new Candidate(List.of(tool.name()), List.of(), "", ""));
        return new Candidate(
                plain.names,
                Stream.concat(plain.tags.stream(), Stream.of(tool.toolset())).toList(),
                plain.method,
                plain.path);
    }
}
