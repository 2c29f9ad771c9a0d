package dev.chartermcp.codegen.handlers;

import com.google.common.collect.Sets;
import dev.chartermcp.codegen.diagnostics.MisuseException;
import dev.chartermcp.codegen.text.JsonText;
import dev.chartermcp.codegen.text.TextFiles;
import dev.chartermcp.spi.contract.CatalogueIndex;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes a module's {@link CatalogueIndex#HANDLERS} and {@link CatalogueIndex#OPERATIONS}.
 *
 * @param classes the module's compiled classes
 * @param dependencies the jars and folders that it is compiled and run with
 */
public record HandlerIndex(Path classes, List<Path> dependencies) {
    private static final String SPRING = "org.springframework.context.annotation.";

    /**
     * Lists the module's handlers.
     *
     * @param partial whether a module that depends on this one may add more
     * @throws MisuseException unless partial, naming every tool that has no class or no way to choose among several
     */
    public void write(boolean partial) throws IOException {
        try (URLClassLoader others = loader(dependencies);
                URLClassLoader all = loader(
                        Stream.concat(Stream.of(classes), dependencies.stream()).toList())) {
            Map<String, Map<String, String>> catalogues = CatalogueIndex.toolInterfaces(all);
            Set<String> interfaces = catalogues.values().stream()
                    .flatMap(tools -> tools.values().stream())
                    .collect(Collectors.toSet());
            CompiledClasses compiled = new CompiledClasses(all);
            Map<String, Set<String>> own = new TreeMap<>();
            for (String name : compiled.concreteIn(classes)) {
                compiled.supertypesOf(name).stream()
                        .filter(interfaces::contains)
                        .forEach(type -> own.computeIfAbsent(type, absent -> new TreeSet<>())
                                .add(name));
            }
            TextFiles.writeIfChanged(classes.resolve(CatalogueIndex.HANDLERS), JsonText.of(own));
            TextFiles.writeIfChanged(
                    classes.resolve(CatalogueIndex.OPERATIONS), JsonText.of(new CalledOperations(all).in(classes)));
            if (!partial) {
                Map<String, Set<String>> inherited = CatalogueIndex.handlers(others);
                check(
                        catalogues,
                        type -> Sets.union(own.getOrDefault(type, Set.of()), inherited.getOrDefault(type, Set.of())),
                        compiled);
            }
        }
    }

    private static void check(
            Map<String, Map<String, String>> catalogues,
            Function<String, Set<String>> classesOf,
            CompiledClasses compiled) {
        List<String> problems = new ArrayList<>();
        catalogues.forEach((catalogue, tools) -> tools.forEach((tool, type) -> {
            Set<String> candidates = classesOf.apply(type);
            List<String> rivals = rivalsAmong(candidates, compiled);
            if (candidates.isEmpty()) {
                problems.add(
                        "The tool %s of %s has no handler. Write a class that implements %s, or bind the tool to a backend operation."
                                .formatted(tool, catalogue, type));
            } else if (rivals.size() > 1) {
                problems.add(
                        "The tool %s of %s has several handlers: %s. Keep one, or choose among them with one @Primary, or with @Fallback, @Profile or a @Conditional."
                                .formatted(tool, catalogue, String.join(", ", rivals)));
            }
        }));
        if (!problems.isEmpty()) {
            throw new MisuseException(String.join("\n", problems));
        }
    }

    /** Those that are always beans and share the highest rank. What a condition decides is known only at run time. */
    private static List<String> rivalsAmong(Set<String> candidates, CompiledClasses compiled) {
        if (candidates.size() < 2) {
            return List.copyOf(candidates);
        }
        List<String> certain = candidates.stream()
                .filter(name -> !compiled.isAnnotated(name, SPRING + "Conditional"))
                .sorted()
                .toList();
        List<String> primary = certain.stream()
                .filter(name -> compiled.isAnnotated(name, SPRING + "Primary"))
                .toList();
        List<String> ordinary = certain.stream()
                .filter(name -> !compiled.isAnnotated(name, SPRING + "Fallback"))
                .toList();
        return Stream.of(primary, ordinary)
                .filter(rank -> !rank.isEmpty())
                .findFirst()
                .orElse(certain);
    }

    private static URLClassLoader loader(List<Path> classPath) throws IOException {
        List<URL> urls = new ArrayList<>();
        for (Path entry : classPath) {
            urls.add(entry.toUri().toURL());
        }
        return new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
    }
}
