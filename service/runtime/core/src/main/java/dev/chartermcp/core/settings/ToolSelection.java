package dev.chartermcp.core.settings;

import dev.chartermcp.common.Nearest;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.Tool;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Which tools the operator has switched on. A name is a tool, a toolset, {@code default} or {@code all}. */
final class ToolSelection {
    private static final String DEFAULT = "default";
    private static final String ALL = "all";

    private ToolSelection() {}

    /** A catalogue's own enabled list replaces the general one; a tool on either disabled list is off. */
    static List<Tool> select(CharterProperties given, Catalogue catalogue, String mode) {
        List<String> enabled = Stream.of(
                        given.of(catalogue.name()).toolsEnabled(), given.tools().enabled())
                .map(ToolSelection::names)
                .filter(names -> !names.isEmpty())
                .findFirst()
                .orElse(List.of(DEFAULT));
        return permitted(given, catalogue, mode).stream()
                .filter(tool -> namesOf(tool, catalogue).anyMatch(enabled::contains))
                .toList();
    }

    /** The tools that nothing forbids, whether or not they are enabled. */
    static List<Tool> permitted(CharterProperties given, Catalogue catalogue, String mode) {
        List<String> disabled = Stream.of(
                        given.of(catalogue.name()).toolsDisabled(),
                        given.tools().disabled())
                .flatMap(list -> names(list).stream())
                .toList();
        return catalogue.tools().stream()
                .filter(tool -> tool.listings().containsKey(mode))
                .filter(tool -> tool.readOnly() || !given.readOnly())
                .filter(tool -> namesOf(tool, catalogue).noneMatch(disabled::contains))
                .toList();
    }

    /** A misspelt name in a disabled list would leave a tool on, so none is let through. */
    static void checkNames(SettingsReader reader) {
        CharterProperties.Tools given = reader.properties().tools();
        checkNames(reader, "charter.tools.enabled", given.enabled(), reader.catalogues());
        checkNames(reader, "charter.tools.disabled", given.disabled(), reader.catalogues());
    }

    /** The same for the lists of one catalogue, which matter only if it is served. */
    static void checkOwnNames(SettingsReader reader, Catalogue catalogue) {
        CharterProperties.Catalogue given = reader.properties().of(catalogue.name());
        checkNames(reader, Setting.prefixOf(catalogue) + "tools-enabled", given.toolsEnabled(), List.of(catalogue));
        checkNames(reader, Setting.prefixOf(catalogue) + "tools-disabled", given.toolsDisabled(), List.of(catalogue));
    }

    private static void checkNames(
            SettingsReader reader, String property, List<String> list, List<Catalogue> catalogues) {
        Set<String> known = catalogues.stream()
                .flatMap(catalogue -> catalogue.tools().stream().flatMap(tool -> namesOf(tool, catalogue)))
                .collect(Collectors.toSet());
        for (String name : names(list)) {
            if (!known.contains(name)) {
                reader.problem("%s names \"%s\", which is no tool or toolset. %s"
                        .formatted(reader.nameOf(property), name, Nearest.didYouMean(name, known)));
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

    private static List<String> names(List<String> list) {
        return list.stream()
                .flatMap(item -> Stream.of(StringUtils.split(item.toLowerCase(Locale.ROOT))))
                .toList();
    }
}
