package dev.chartermcp.codegen.sync;

import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Location;
import dev.chartermcp.codegen.merge.Decisions;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.model.OperationContract;
import dev.chartermcp.codegen.schema.Applicator;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.codegen.schema.Secrets;
import dev.chartermcp.codegen.source.Folders;
import dev.chartermcp.codegen.source.Source;
import dev.chartermcp.spi.contract.Marks;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/**
 * Keeps secret what an operation's reply withheld before a merge, wherever the description has moved it. It goes by the
 * field's name, and so may mark one field too many, which is said and can be undone.
 *
 * @param files the merged values, of which {@code after} was made. Marks are added to them
 * @param folder where the catalogue's own files are
 */
record SecretGuard(CatalogueContract after, Map<String, JsonNode> files, Path folder, Decisions decisions) {
    /** A property of the object {@code holder}, which stands at {@code path} in a reply. Lists add nothing to a path. */
    private record Field(String path, String name, Schema holder, boolean isSecret) {
        String fullPath() {
            return path + "." + name;
        }
    }

    /** Whether it changed any file. {@code ids} has the new id of each operation {@code before}. */
    boolean protect(CatalogueContract before, Map<String, String> ids) {
        boolean changed = false;
        for (OperationContract old : before.operations()) {
            if (!old.secretNames().isEmpty() || old.replySchemas().anyMatch(Secrets::anyIn)) {
                changed |= after.operation(ids.getOrDefault(old.id(), ""))
                        .filter(now -> protect(old, now))
                        .isPresent();
            }
        }
        return changed;
    }

    private boolean protect(OperationContract old, OperationContract now) {
        List<Field> earlier = fieldsOf(old);
        List<Field> later = fieldsOf(now);
        Set<String> secrets = new HashSet<>(old.secretNames());
        earlier.stream().filter(Field::isSecret).forEach(field -> secrets.add(field.name));
        Set<String> shown = earlier.stream()
                .filter(field -> !field.isSecret)
                .map(Field::fullPath)
                .collect(Collectors.toSet());
        boolean changed = false;
        for (Field field : later) {
            if (!field.isSecret && secrets.contains(field.name) && !shown.contains(field.fullPath())) {
                changed |= mark(field, now);
            }
        }
        Set<String> paths = later.stream().map(Field::fullPath).collect(Collectors.toSet());
        Set<String> described = later.stream().map(Field::path).collect(Collectors.toSet());
        for (Field field : earlier) {
            if (!field.isSecret
                    || paths.contains(field.fullPath())
                    || now.secretNames().contains(field.name)) {
                continue;
            }
            if (described.contains(field.path)) {
                decisions.note(
                        "The secret \"%s\" has left %s. If the backend still sends it there, name it in the operation's %s."
                                .formatted(field.name, field.holder.name(), OperationContract.SECRET_NAMES));
            } else if (now.replySchemas().findAny().isPresent() || now.leavesReplyOpen()) {
                changed |= withhold(field.name, now);
            }
        }
        return changed;
    }

    private boolean mark(Field field, OperationContract operation) {
        // A shape's place is that of the reference to it.
        Optional<Source> holder = after.references().file(field.holder.at().file()).stream()
                .flatMap(root -> Places.allAt(root, field.holder.at()))
                .flatMap(written -> after.references().follow(written, new Findings()).stream())
                .filter(object -> object.get("properties").has(field.name))
                .findFirst();
        Location at = holder.map(Source::at).orElse(field.holder.at());
        Path file = at.file();
        Optional<JsonNode> property = valueOf(
                        file,
                        each -> each.at().equals(at) && each.get("properties").has(field.name))
                .map(object -> object.path("properties").path(field.name));
        if (property.orElse(null) instanceof ObjectNode schema) {
            schema.put(Marks.SECRET, true);
            decisions.note("%s: \"%s\" is marked %s here too, since it was secret before."
                    .formatted(inFolder(file), field.name, Marks.SECRET));
            return true;
        }
        decisions.conflict(
                Location.startOf(inFolder(file)),
                "\"%s\" is secret in the reply of %s, and would be shown as %s."
                        .formatted(field.name, operation.id(), field.fullPath().substring(1)),
                "Remove the mark, sync, and mark the field in its new place.");
        return false;
    }

    private boolean withhold(String name, OperationContract operation) {
        Optional<JsonNode> written = valueOf(
                operation.source().at().file(),
                each -> each.get("operationId").text().equals(operation.id()));
        written.map(json -> json.asObject().withArrayProperty(OperationContract.SECRET_NAMES))
                .filter(names -> !names.valueStream().toList().contains(StringNode.valueOf(name)))
                .ifPresent(names -> names.add(name));
        decisions.note("The reply of %s no longer says where the secret \"%s\" is, so its %s names it."
                .formatted(operation.id(), name, OperationContract.SECRET_NAMES));
        return written.isPresent();
    }

    private Optional<JsonNode> valueOf(Path file, Predicate<Source> wanted) {
        return after.references()
                .file(file)
                .flatMap(root -> Places.stepsTo(root, wanted))
                .map(steps -> {
                    JsonNode found =
                            files.getOrDefault(Folders.pathIn(after.folder(), file), MissingNode.getInstance());
                    for (String step : steps) {
                        found = found.isArray() ? found.path(Integer.parseInt(step)) : found.path(step);
                    }
                    return found;
                });
    }

    private Path inFolder(Path file) {
        return folder.resolve(Folders.pathIn(after.folder(), file));
    }

    private static List<Field> fieldsOf(OperationContract operation) {
        List<Field> fields = new ArrayList<>();
        operation.replySchemas().forEach(reply -> collect(reply, "", reply.marked(Marks.SECRET), fields));
        return fields;
    }

    private static void collect(Schema schema, String path, boolean isWithheld, List<Field> fields) {
        if (isWithheld) {
            return;
        }
        schema.parts()
                .forEach((applicator, parts) -> parts.forEach((name, part) -> {
                    boolean isSecret = part.marked(Marks.SECRET);
                    if (applicator == Applicator.PROPERTIES) {
                        fields.add(new Field(path, name, schema, isSecret));
                    }
                    collect(part, applicator == Applicator.PROPERTIES ? path + "." + name : path, isSecret, fields);
                }));
    }
}
