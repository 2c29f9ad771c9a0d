package dev.chartermcp.spi.contract;

import dev.chartermcp.common.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import tools.jackson.core.type.TypeReference;

/**
 * What the build leaves on the class path, for the server to find. Any number of jars may each have one of each file.
 */
public final class CatalogueIndex {
    /** A JSON object: for each catalogue, the name of the generated interface of each tool that needs a handler. */
    public static final String CATALOGUES = "META-INF/charter/catalogues.json";

    /** A JSON object: for each generated tool interface, the names of the classes that implement it. */
    public static final String HANDLERS = "META-INF/charter/handlers.json";

    /**
     * A JSON object: for each catalogue, as its generated package is called, the classes that call each operation through a
     * generated client.
     */
    public static final String OPERATIONS = "META-INF/charter/operations.json";

    /** The page of settings, in Markdown. */
    public static final String SETTINGS = "META-INF/charter/settings.md";

    private CatalogueIndex() {}

    /** The interface of each unbound tool, by catalogue and tool. */
    public static Map<String, Map<String, String>> toolInterfaces(ClassLoader loader) {
        Map<String, Map<String, String>> all = new TreeMap<>();
        read(loader, CATALOGUES, new TypeReference<Map<String, Map<String, String>>>() {})
                .forEach(all::putAll);
        return all;
    }

    /** The classes that implement each tool interface. */
    public static Map<String, Set<String>> handlers(ClassLoader loader) {
        Map<String, Set<String>> all = new TreeMap<>();
        read(loader, HANDLERS, new TypeReference<Map<String, List<String>>>() {})
                .forEach(index -> index.forEach((type, classes) ->
                        all.computeIfAbsent(type, absent -> new TreeSet<>()).addAll(classes)));
        return all;
    }

    /** The classes that call each operation of the catalogue whose generated package is called {@code segment}. */
    public static Map<String, Set<String>> calledOperations(ClassLoader loader, String segment) {
        Map<String, Set<String>> all = new TreeMap<>();
        read(loader, OPERATIONS, new TypeReference<Map<String, Map<String, List<String>>>>() {})
                .forEach(index -> index.getOrDefault(segment, Map.of())
                        .forEach((operation, classes) -> all.computeIfAbsent(operation, absent -> new TreeSet<>())
                                .addAll(classes)));
        return all;
    }

    private static <T> List<T> read(ClassLoader loader, String name, TypeReference<T> type) {
        try {
            List<T> files = new ArrayList<>();
            for (URL file : Collections.list(loader.getResources(name))) {
                files.add(Json.MAPPER.readValue(file.openStream(), type));
            }
            return files;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
