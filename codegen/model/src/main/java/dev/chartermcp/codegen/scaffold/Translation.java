package dev.chartermcp.codegen.scaffold;

import dev.chartermcp.codegen.diagnostics.Diagnostic;
import dev.chartermcp.codegen.model.FileSchema;
import dev.chartermcp.codegen.model.MediaKind;
import dev.chartermcp.codegen.model.MergePatch;
import dev.chartermcp.codegen.model.OperationContract;
import dev.chartermcp.codegen.model.OperationContract.Body;
import dev.chartermcp.codegen.model.OperationContract.Parameter;
import dev.chartermcp.codegen.model.OperationContract.Reply;
import dev.chartermcp.codegen.schema.Names;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.codegen.schema.Secrets;
import dev.chartermcp.spi.contract.Binding;
import dev.chartermcp.spi.contract.Marks;
import dev.chartermcp.spi.contract.Operation;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Puts foreign operations in the terms that contracts use, without what the server itself sends. */
final class Translation {
    private final Dialect requests;
    private final Dialect replies;

    Translation(Consumer<Diagnostic> notes) {
        requests = Dialect.ofRequests(notes);
        replies = Dialect.ofReplies(notes);
    }

    OperationContract of(
            OperationContract foreign, List<Operation.CredentialField> credentials, List<String> secretNames) {
        return new OperationContract(
                foreign.source(),
                foreign.id(),
                foreign.method(),
                foreign.path(),
                foreign.parameters().stream()
                        .filter(each -> !ForeignApi.isOwnHeader(each.place(), each.name()))
                        .filter(each -> !credentials.contains(new Operation.CredentialField(each.place(), each.name())))
                        .map(this::parameter)
                        .toList(),
                body(foreign, credentials),
                replies(foreign),
                credentials,
                secretNames);
    }

    private Parameter parameter(Parameter foreign) {
        boolean isSecret = foreign.place() != Binding.Place.PATH
                && SecretFields.isCredential(foreign.name(), foreign.schema(), List.of());
        return foreign.withSchema(markedIf(isSecret, requests.value(foreign.schema())));
    }

    private @Nullable Body body(OperationContract foreign, List<Operation.CredentialField> credentials) {
        Body body = foreign.body();
        if (body == null || isEmptyForm(body)) {
            return null;
        }
        Schema schema = requests.value(FileSchema.asOpenApi(without(credentials, body.schema(), foreign)));
        return body.withSchema(body.isMergePatch() ? MergePatch.withNulls(schema) : schema);
    }

    /** Some generators give one to every operation that takes no body, GETs included. */
    private static boolean isEmptyForm(Body body) {
        Schema schema = body.schema();
        return body.kind() == MediaKind.FORM
                && !body.required()
                && schema.isClosed()
                && schema.parts().values().stream().allMatch(parts -> parts.isEmpty());
    }

    /** Its successes, or else its redirects. If it describes neither, anything may come. */
    private List<Reply> replies(OperationContract foreign) {
        List<Reply> kept = foreign.successes().isEmpty()
                ? foreign.replies().stream()
                        .filter(reply -> reply.isRedirect() && reply.status() != 304)
                        .toList()
                : foreign.successes();
        if (kept.isEmpty()) {
            return List.of(bare(200));
        }
        return kept.stream()
                .map(reply -> {
                    Schema schema = reply.schema();
                    // A HEAD has no body whatever a description says, and any value of any type is no description.
                    if (schema == null
                            || reply.isRedirect()
                            || foreign.method().equals("HEAD")
                            || ("*/*".equals(reply.mediaType())
                                    && schema.marked(Marks.ANY_JSON)
                                    && !schema.isUnresolved())) {
                        return bare(reply.status());
                    }
                    return new Reply(
                            reply.status(),
                            /* hasHeaders= */ false,
                            /* alsoStreams= */ false,
                            // Swagger gives all of an operation's replies one list of types, so a file is often said to
                            // be JSON.
                            FileSchema.describesBytes(schema) && OperationContract.isJson(reply.mediaType())
                                    ? List.of("*/*")
                                    : reply.mediaTypes(),
                            markedIf(SecretFields.isSecretInReply("", schema, List.of()), replies.value(schema)));
                })
                .toList();
    }

    private static Reply bare(int status) {
        return new Reply(status, /* hasHeaders= */ false, /* alsoStreams= */ false, List.of(), null);
    }

    private static Schema markedIf(boolean secret, Schema schema) {
        return secret ? Secrets.marked(schema) : schema;
    }

    private static Schema without(
            List<Operation.CredentialField> credentials, Schema body, OperationContract operation) {
        List<Schema> fields = credentials.stream()
                .filter(field -> field.place() == Binding.Place.BODY_FIELD)
                .map(field -> body.properties().get(field.name()))
                .toList();
        return fields.isEmpty() ? body : body.without(fields::contains).named(Names.type(operation.id() + " Request"));
    }
}
