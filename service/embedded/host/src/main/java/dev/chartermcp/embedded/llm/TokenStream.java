package dev.chartermcp.embedded.llm;

import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.PartialResponse;
import dev.langchain4j.model.chat.response.PartialResponseContext;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;
import dev.langchain4j.model.chat.response.StreamingHandle;
import java.io.EOFException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Carries one streamed answer from the HTTP client's threads to the thread that asked for it. */
final class TokenStream implements StreamingChatResponseHandler {
    /** An empty element marks the end. */
    private final BlockingQueue<Optional<String>> tokens = new LinkedBlockingQueue<>();

    private final CompletableFuture<ChatResponse> outcome = new CompletableFuture<>();
    private volatile @Nullable StreamingHandle connection;

    ChatResponse read(StreamingChatModel model, ChatRequest request, Duration timeout, Consumer<String> onToken)
            throws ExecutionException, TimeoutException, InterruptedException {
        long deadline = System.nanoTime() + timeout.toNanos();
        try {
            model.chat(request, this);
        } catch (RuntimeException unsent) {
            throw new ExecutionException(unsent);
        }
        try {
            while (true) {
                long left = deadline - System.nanoTime();
                Optional<String> token = left > 0 ? tokens.poll(left, TimeUnit.NANOSECONDS) : null;
                if (token == null) {
                    throw new TimeoutException();
                }
                if (token.isEmpty()) {
                    return outcome.get();
                }
                onToken.accept(token.get());
            }
        } finally {
            outcome.cancel(false);
            hangUpIfAbandoned();
        }
    }

    @Override
    public void onPartialResponse(PartialResponse partial, PartialResponseContext context) {
        connection = context.streamingHandle();
        tokens.add(Optional.of(partial.text()));
        hangUpIfAbandoned();
    }

    @Override
    public void onCompleteResponse(ChatResponse response) {
        // The library calls any closed stream complete; only a finish reason shows that the model had ended.
        if (response.finishReason() == null) {
            onError(new EOFException());
        } else {
            outcome.complete(response);
            tokens.add(Optional.empty());
        }
    }

    @Override
    public void onError(Throwable error) {
        outcome.completeExceptionally(error);
        tokens.add(Optional.empty());
    }

    private void hangUpIfAbandoned() {
        StreamingHandle open = connection;
        if (open != null && outcome.isCancelled()) {
            open.cancel();
        }
    }
}
