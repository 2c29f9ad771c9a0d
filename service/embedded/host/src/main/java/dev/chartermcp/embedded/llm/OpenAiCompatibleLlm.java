package dev.chartermcp.embedded.llm;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.embedded.Daemons;
import dev.langchain4j.http.client.jdk.JdkHttpClientBuilder;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.langchain4j.model.openai.OpenAiStreamingChatModel;
import java.net.http.HttpClient;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.util.function.SingletonSupplier;

/** A model behind {@code /chat/completions}. */
final class OpenAiCompatibleLlm implements Llm {
    private static final Logger LOG = LoggerFactory.getLogger(OpenAiCompatibleLlm.class);

    private final LlmEndpoint endpoint;
    private final Supplier<ChatModel> whole;
    private final Supplier<StreamingChatModel> streaming;
    private final Map<String, ModelDialect> dialects = new ConcurrentHashMap<>();

    OpenAiCompatibleLlm(LlmEndpoint endpoint) {
        this.endpoint = endpoint;
        // Built on first use: an HTTP client is slow to make, and most starts never ask a model.
        whole = SingletonSupplier.of(() -> OpenAiChatModel.builder()
                .httpClientBuilder(http())
                .baseUrl(endpoint.baseUrl().toString())
                .apiKey(endpoint.apiKey())
                .timeout(endpoint.timeout())
                .returnThinking(true)
                .sendThinking(true)
                // The library logs what it retries, and an endpoint's error may quote the key.
                .maxRetries(0)
                .build());
        streaming = SingletonSupplier.of(() -> OpenAiStreamingChatModel.builder()
                .httpClientBuilder(http())
                .baseUrl(endpoint.baseUrl().toString())
                .apiKey(endpoint.apiKey())
                .timeout(endpoint.timeout())
                .returnThinking(true)
                .sendThinking(true)
                .build());
    }

    @Override
    public Completion complete(Prompt prompt) {
        return ask(prompt, request -> {
            // The client's own timeout ends with the headers, so a body that stalls needs a second thread.
            FutureTask<ChatResponse> call = new FutureTask<>(() -> whole.get().chat(request));
            Daemons.named("llm-call-").newThread(call).start();
            try {
                return call.get(endpoint.timeout().toNanos(), TimeUnit.NANOSECONDS);
            } finally {
                call.cancel(true);
            }
        });
    }

    @Override
    public Completion stream(Prompt prompt, Consumer<String> onToken) {
        return ask(prompt, request -> new TokenStream().read(streaming.get(), request, endpoint.timeout(), onToken));
    }

    private Completion ask(Prompt prompt, Exchange exchange) {
        LlmEndpoint target = endpoint.withModel(requireNonNullElse(prompt.model(), endpoint.model()));
        ModelDialect dialect = dialects.getOrDefault(target.model(), ModelDialect.USUAL);
        try {
            return ChatFormat.completion(exchange.send(ChatFormat.request(prompt, target, dialect)), target);
        } catch (ExecutionException | TimeoutException failure) {
            ModelDialect wanted = dialect.after(failure);
            if (wanted.equals(dialect)) {
                throw EndpointFailure.explain(target, failure);
            }
            LOG.info("The model {} refused a parameter, and is now asked as {}", target.model(), wanted);
            dialects.merge(target.model(), wanted, ModelDialect::and);
            return ask(prompt, exchange);
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new CancellationException("The call to the model was cancelled.");
        }
    }

    /** HTTP/1.1, since some local model servers lose the body of a request that offers an upgrade to HTTP/2. */
    private static JdkHttpClientBuilder http() {
        return ExtraContent.client().httpClientBuilder(HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1));
    }

    private interface Exchange {
        ChatResponse send(ChatRequest request) throws ExecutionException, TimeoutException, InterruptedException;
    }
}
