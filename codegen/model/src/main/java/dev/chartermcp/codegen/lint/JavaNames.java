package dev.chartermcp.codegen.lint;

import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Location;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.model.ToolContract;
import dev.chartermcp.codegen.naming.DtoSet;
import dev.chartermcp.codegen.naming.InterfaceNames;
import dev.chartermcp.codegen.schema.Names;
import dev.chartermcp.codegen.schema.Schema;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Checks that different things get different Java names, even on a file system that ignores case. */
final class JavaNames {
    private JavaNames() {}

    static void check(CatalogueContract catalogue, Findings findings) {
        DtoSet toolDtos = DtoSet.ofTools(catalogue);
        DtoSet backendDtos = DtoSet.ofBackend(catalogue);
        Stream.of(toolDtos, backendDtos, DtoSet.ofNodes(catalogue.nodes()))
                .flatMap(dtos -> dtos.clashes().stream())
                .filter(clash -> Stream.of(clash.first(), clash.second())
                        .flatMap(Schema::everyPart)
                        .noneMatch(Schema::isUnresolved))
                .forEach(clash -> findings.add(
                        clash.second().at(),
                        Rule.JAVA_NAME,
                        "This object and a different one at %s would both be the class %s."
                                .formatted(clash.first().at(), clash.className()),
                        "Move one into a file in shapes/, under another name."));

        Unique classes = new Unique(Rule.JAVA_NAME, "Java class", findings);
        toolDtos.classes().forEach(dto -> classes.claim(dto.name().toLowerCase(Locale.ROOT), dto.at()));
        for (ToolContract tool : catalogue.unboundTools()) {
            classes.claim(
                    InterfaceNames.of(tool).toLowerCase(Locale.ROOT),
                    tool.source().get("name").at());
        }
        Unique imported = new Unique(Rule.JAVA_NAME, "Java class", findings);
        Map<String, Location> interfaces = new HashMap<>();
        catalogue
                .operations()
                .forEach(operation -> InterfaceNames.ofTag(operation.tag())
                        .forEach(name -> interfaces.putIfAbsent(
                                name, operation.source().get("tags").at())));
        interfaces.forEach(imported::claim);
        backendDtos.classes().stream()
                .filter(dto -> interfaces.containsKey(dto.name()))
                .forEach(dto -> imported.claim(dto.name(), dto.at()));
        Unique constants = new Unique(Rule.JAVA_NAME, "Java constant", findings);
        catalogue
                .nodes()
                .forEach(node -> constants.claim(
                        Names.constant(node.type()), node.source().get("type").at()));
    }
}
