package dev.chartermcp.server.settings;

import dev.chartermcp.common.Environment;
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
    static List<Tool> select(Environment environment, Catalogue catalogue, String mode) {
        List<String> enabled = Stream.of(InstalledCatalogues.settingName(catalogue, ENABLED), ENABLED)
                .map(setting -> names(environment, setting))
                .filter(names -> !names.isEmpty())
                .findFirst()
                .orElse(List.of(DEFAULT));
        return permitted(environment, catalogue, mode).stream()
                .filter(tool -> namesOf(tool, catalogue).anyMatch(enabled::contains))
                .toList();
    }

    /** The tools that nothing forbids, whether or not they are enabled. */
    static List<Tool> permitted(Environment environment, Catalogue catalogue, String mode) {
        List<String> disabled = Stream.of(InstalledCatalogues.settingName(catalogue, DISABLED), DISABLED)
                .flatMap(setting -> names(environment, setting).stream())
                .toList();
        boolean readOnly = environment.flag("READ_ONLY");
        return catalogue.tools().stream()
                .filter(tool -> tool.listings().containsKey(mode))
                .filter(tool -> tool.readOnly() || !readOnly)
                .filter(tool -> namesOf(tool, catalogue).noneMatch(disabled::contains))
                .toList();
    }

    /** A misspelt name in a disabled list would leave a tool on, so none is let through. */
    static void checkNames(Environment environment, List<Catalogue> catalogues) {
        for (String list : List.of(ENABLED, DISABLED)) {
            checkNames(environment, list, catalogues);
        }
    }

    /** The same for the lists of one catalogue, which matter only if it is served. */
    static void checkOwnNames(Environment environment, Catalogue catalogue) {
        for (String list : List.of(ENABLED, DISABLED)) {
            checkNames(environment, InstalledCatalogues.settingName(catalogue, list), List.of(catalogue));
        }
    }

    private static void checkNames(Environment environment, String setting, List<Catalogue> catalogues) {
        Set<String> known = catalogues.stream()
                .flatMap(catalogue -> catalogue.tools().stream().flatMap(tool -> namesOf(tool, catalogue)))
                .collect(Collectors.toSet());
        for (String name : names(environment, setting)) {
            if (!known.contains(name)) {
                environment.problem("%s names \"%s\", which is no tool or toolset. %s"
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

    private static List<String> names(Environment environment, String setting) {
        return environment.list(setting).stream()
                .flatMap(item -> Arrays.stream(item.toLowerCase(Locale.ROOT).split("\\s+", -1)))
                .toList();
    }
}
