package dev.chartermcp.pact.source;

import dev.chartermcp.codegen.schema.Names;
import dev.chartermcp.spi.contract.BackendContract;
import dev.chartermcp.spi.contract.CatalogueIndex;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Whether a pact and the code that it speaks for cover each other. Each method gives what is wrong, a sentence each. */
public final class Coverage {
    private Coverage() {}

    /** The operations that the server or a class on {@code loader}'s path calls, and that never succeed in the pact. */
    public static List<String> withoutInteraction(PactSource source, ClassLoader loader) {
        String name = source.catalogue().name();
        BackendContract backend = source.catalogue().backend();
        Map<String, String> callers = new TreeMap<>();
        Stream.concat(
                        Stream.ofNullable(backend.healthOperation()),
                        Stream.ofNullable(backend.keys()).map(BackendContract.KeyCheck::operation))
                .forEach(operation -> callers.put(operation, "The server"));
        CatalogueIndex.calledOperations(loader, Names.segment(name))
                .forEach((operation, classes) -> callers.put(operation, String.join(" and ", classes)));

        source.examples().stream()
                .filter(example -> example.written().failure() == null)
                .forEach(example -> callers.remove(example.binding().operationId()));
        source.written().stream()
                .filter(one -> one.interaction().reply().status() < 400)
                .forEach(one -> callers.remove(one.text().operation()));
        return callers.entrySet().stream()
                .map(called -> "%s calls %s, and no interaction shows that it succeeds. Write one in pacts/%s/."
                        .formatted(called.getValue(), called.getKey(), name))
                .toList();
    }

    /** The hand-written interactions that nothing shows the server to send. */
    public static List<String> uncalled(PactSource source) {
        Set<String> made = new HashSet<>();
        for (PactSource.Written one : source.written()) {
            for (Interaction.Call call : one.text().calls()) {
                made.add(one.text().name());
                made.addAll(call.before());
                made.addAll(call.after());
            }
        }
        // The server reads this by itself, and a host application has no route that makes it.
        String health = source.catalogue().backend().healthOperation();
        return source.written().stream()
                .filter(one -> !one.text().operation().equals(health))
                .map(one -> one.text().name())
                .filter(name -> !made.contains(name))
                .map("No call makes \"%s\". Give it calls, or name it in another's before or after."::formatted)
                .toList();
    }
}
