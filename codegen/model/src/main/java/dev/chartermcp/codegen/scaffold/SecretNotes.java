package dev.chartermcp.codegen.scaffold;

import dev.chartermcp.codegen.diagnostics.Diagnostic;
import dev.chartermcp.codegen.load.OperationMarks;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.model.OperationContract;
import dev.chartermcp.codegen.schema.Secrets;
import dev.chartermcp.spi.contract.Marks;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;

/** Says what an import took to be secret, so that its author can correct a wrong guess. */
final class SecretNotes {
    private SecretNotes() {}

    static List<String> of(CatalogueContract catalogue) {
        SortedMap<String, Set<String>> places = new TreeMap<>();
        BiConsumer<String, String> note = (what, where) ->
                places.computeIfAbsent(what, unused -> new TreeSet<>()).add(where);
        for (OperationContract operation : catalogue.operations()) {
            operation
                    .credentialFields()
                    .forEach(field -> note.accept(
                            "\"%s\" in the %s is the API's credential, so the server sends %s there and no tool asks for it (%s)"
                                    .formatted(
                                            field.name(),
                                            OperationMarks.PLACES.inverse().get(field.place()),
                                            catalogue.manifest().backend().credentialSetting(),
                                            OperationContract.CREDENTIAL),
                            operation.id()));
            operation
                    .secretNames()
                    .forEach(name -> note.accept(
                            "\"%s\" is secret, so it is left out wherever the reply's schema stops short (%s)"
                                    .formatted(name, OperationContract.SECRET_NAMES),
                            operation.id()));
            operation.replySchemas().forEach(reply -> {
                if (reply.marked(Marks.SECRET)) {
                    note.accept("The whole reply is secret, so results leave it out (x-secret)", operation.id());
                }
                reply.everyPart()
                        .forEach(object -> Secrets.namesOf(object)
                                .forEach(name -> note.accept(
                                        "\"%s\" is secret, so results leave it out (x-secret)".formatted(name),
                                        object.name())));
            });
        }
        return places.entrySet().stream()
                .map(entry -> entry.getKey() + ": " + Diagnostic.someOf(entry.getValue()) + ".")
                .toList();
    }
}
