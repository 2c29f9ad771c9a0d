package dev.chartermcp.core.settings;

import dev.chartermcp.core.catalogue.ClassPathCatalogues;
import dev.chartermcp.common.Variables;
import dev.chartermcp.common.Nearest;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.Tool;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Which tools the operator has switched on. A name is a tool, a toolset, {@code default} or {@code all}. */
final class ToolSelection {
    private static final String ENABLED = "TOOLS_ENABLED";
    private static final String DISABLED = "TOOLS_DISABLED";
    private static final String DEFAULT = "default";
    private static final String ALL = "all";

    private ToolSelection() {}

    /** A catalogue's own enabled list replaces the general one; a tool on either disabled list is off. */
    static List<Tool> select(Variables variables, Catalogue catalogue, String mode) {
        List<String> enabled = Stream.of(ClassPathCatalogues.settingName(catalogue, ENABLED), ENABLED)
                .map(setting -> names(variables, setting))
                .filter(names -> !names.isEmpty())
                .findFirst()
                .orElse(List.of(DEFAULT));
        return permitted(variables, catalogue, mode).stream()
                .filter(tool -> namesOf(tool, catalogue).anyMatch(enabled::contains))
                .toList();
    }

    /** The tools that nothing forbids, whether or not they are enabled. */
    static List<Tool> permitted(Variables variables, Catalogue catalogue, String mode) {
        List<String> disabled = Stream.of(ClassPathCatalogues.settingName(catalogue, DISABLED), DISABLED)
                .flatMap(setting -> names(variables, setting).stream())
                .toList();
        boolean readOnly = variables.flag("READ_ONLY");
        return catalogue.tools().stream()
                .filter(tool -> tool.listings().containsKey(mode))
                .filter(tool -> tool.readOnly() || !readOnly)
                .filter(tool -> namesOf(tool, catalogue).noneMatch(disabled::contains))
                .toList();
    }

    /** A misspelt name in a disabled list would leave a tool on, so none is let through. */
    static void checkNames(Variables variables, List<Catalogue> catalogues) {
        for (String list : List.of(ENABLED, DISABLED)) {
            checkNames(variables, list, catalogues);
        }
    }

    /** The same for the lists of one catalogue, which matter only if it is served. */
    static void checkOwnNames(Variables variables, Catalogue catalogue) {
        for (String list : List.of(ENABLED, DISABLED)) {
            checkNames(variables, ClassPathCatalogues.settingName(catalogue, list), List.of(catalogue));
        }
    }

    private static void checkNames(Variables variables, String setting, List<Catalogue> catalogues) {
        Set<String> known = catalogues.stream()
                .flatMap(catalogue -> catalogue.tools().stream().flatMap(tool -> namesOf(tool, catalogue)))
                .collect(Collectors.toSet());
        for (String name : names(variables, setting)) {
            if (!known.contains(name)) {
                variables.problem("%s names \"%s\", which is no tool or toolset. %s"
                        .formatted(setting, name, Nearest.didYouMean(name, known)));
            }
        }
    }

    private static Stream<String> namesOf(Tool tool, Catalogue catalogue) {
        boolean optIn = catalogue.toolsets().stream()
                .anyMatch(toolset -> toolset.optIn() && toolset.name().equals(tool.toolset()));
        return Stream.concat(
                Stream.of(tool.name(), tool.toolset(), optIn ? ALL : DEFAULT, ALL),
                tool.aliases().stream().map(Tool.Alias::name));
    }

    private static List<String> names(Variables variables, String setting) {
        return variables.list(setting).stream()
                .flatMap(item -> Arrays.stream(item.toLowerCase(Locale.ROOT).split("\\s+", -1)))
                .toList();
    }
}
