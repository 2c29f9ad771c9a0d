package dev.chartermcp.catalogues.miadi.ai;

import dev.chartermcp.api.miadi.client.AiClient;
import dev.chartermcp.api.miadi.model.OpenaiRequest;
import dev.chartermcp.api.miadi.tools.MiadiOpenaiRequestInput;
import dev.chartermcp.api.miadi.tools.MiadiOpenaiRequestOutput;
import dev.chartermcp.api.miadi.tools.MiadiOpenaiRequestTool;
import dev.chartermcp.common.Json;
import dev.chartermcp.spi.BackendException;
import dev.chartermcp.spi.ToolContext;
import reactor.core.publisher.Mono;
import tools.jackson.core.JacksonException;

public final class MiadiOpenaiRequest implements MiadiOpenaiRequestTool {
    @Override
    public Mono<MiadiOpenaiRequestOutput> call(MiadiOpenaiRequestInput input, ToolContext context) {
        AiClient ai = context.backend(AiClient.class);
        OpenaiRequest request = Json.MAPPER.convertValue(input, OpenaiRequest.class);
        if (!Boolean.TRUE.equals(input.getStream())) {
            return ai.openaiRequest(request)
                    .map(reply -> Json.MAPPER.convertValue(reply, MiadiOpenaiRequestOutput.class));
        }
        return ai.openaiRequestAsEvents(request)
                .takeWhile(event -> !StreamedAnswer.isEnd(event))
                .collect(() -> new StreamedAnswer(context), StreamedAnswer::add)
                .onErrorMap(
                        JacksonException.class,
                        mismatch -> BackendException.badReply("does not match the contract at usage"))
                .map(StreamedAnswer::whole);
    }
}
