package dev.chartermcp.codegen.load;

import dev.chartermcp.codegen.model.OperationContract;
import dev.chartermcp.codegen.model.OperationContract.Reply;
import dev.chartermcp.codegen.schema.References;
import dev.chartermcp.codegen.schema.Resolver;
import dev.chartermcp.codegen.source.Source;
import dev.chartermcp.spi.contract.MediaTypes;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** Reads an operation's {@code responses}. */
record ReplyLoader(Source responses, String operationId, References references, Resolver resolver) {
    /** In order of status. {@code 2XX} is 200, as is {@code default} where nothing else can mean success. */
    List<Reply> load() {
        SortedMap<Integer, Reply> replies = new TreeMap<>();
        boolean defaultIsSuccess = responses.fields().keySet().stream().noneMatch(code -> code.matches("[23].."));
        responses
                .fields()
                .forEach((code, written) -> references.follow(written).ifPresent(reply -> {
                    if (code.matches("[1-5]\\d\\d|[23][xX]{2}") || (code.equals("default") && defaultIsSuccess)) {
                        int status = code.equals("default") ? 200 : Integer.parseInt(code.replaceAll("[xX]", "0"));
                        boolean isFirst = replies.values().stream().noneMatch(other -> other.schema() != null);
                        String name = operationId + " Reply" + (status / 100 == 2 && isFirst ? "" : status);
                        // A status says more than the range that holds it, whichever is written first.
                        replies.merge(
                                status,
                                reply(status, reply, name),
                                (first, second) -> code.matches("\\d+") ? second : first);
                    }
                }));
        return List.copyOf(replies.values());
    }

    private Reply reply(int status, Source reply, String name) {
        Source content = reply.get("content");
        List<String> types = Media.jsonType(content)
                .map(List::of)
                .orElseGet(() -> content.fields().keySet().stream().toList());
        return new Reply(
                status,
                !reply.get("headers").fields().isEmpty(),
                types.stream().anyMatch(OperationContract::isJson) && content.has(MediaTypes.EVENT_STREAM),
                types,
                types.isEmpty() ? null : Media.schema(content.get(types.get(0)), name, resolver));
    }
}
