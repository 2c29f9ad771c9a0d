package dev.chartermcp.codegen.reference;

import static java.util.stream.Collectors.joining;

import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.model.NodeContract;
import dev.chartermcp.codegen.text.Markdown;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The page that lists a catalogue's workflow nodes. */
final class NodeReference {
    private NodeReference() {}

    static String of(CatalogueContract catalogue) {
        SortedMap<String, List<NodeContract>> categories = new TreeMap<>(catalogue.nodes().stream()
                .collect(Collectors.groupingBy(
                        node -> node.source().get("category").text())));
        StringBuilder page = new StringBuilder("# %s workflow nodes\n\n"
                .formatted(Markdown.text(catalogue.manifest().title())));
        page.append(Markdown.table(
                List.of("Category", "Types"),
                categories.entrySet().stream()
                        .map(category -> List.of(
                                Markdown.text(category.getKey()),
                                category.getValue().stream()
                                        .map(node -> "[%s](#%s)"
                                                .formatted(
                                                        Markdown.code(node.type()),
                                                        node.type().replace(".", "")))
                                        .collect(joining(", "))))));
        categories.values().forEach(nodes -> nodes.forEach(node -> page.append(section(node))));
        return page.toString();
    }

    private static String section(NodeContract node) {
        String ports = Markdown.table(
                List.of("Port", "Type", "Carries"),
                Stream.concat(ports(node, "inputs", "in"), ports(node, "outputs", "out")));
        return "\n## %s\n\n%s\n\n%s%s\n%s"
                .formatted(
                        Markdown.code(node.type()),
                        Markdown.text(node.description()),
                        ports,
                        SchemaTable.of("Setting", node.config()),
                        Markdown.block(
                                "json", node.source().get("example").value().toString()));
    }

    private static Stream<List<String>> ports(NodeContract node, String side, String direction) {
        return node.source().get(side).elements().stream()
                .map(port -> List.of(
                        direction + " " + Markdown.code(port.get("name").text())
                                + (port.get("required").isTrue() ? " (required)" : "")
                                + (port.get("multiple").isTrue() ? " (several edges)" : ""),
                        Markdown.text(port.get("type").text()),
                        Markdown.text(port.get("description").text())));
    }
}
