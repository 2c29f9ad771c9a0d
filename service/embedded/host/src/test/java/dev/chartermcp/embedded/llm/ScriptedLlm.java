package dev.chartermcp.embedded.llm;

import static java.util.stream.Collectors.joining;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.chartermcp.common.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/** An OpenAI-compatible endpoint on loopback that answers from a script and remembers what it was asked. */
public final class ScriptedLlm implements AutoCloseable {
    public static final String KEY = "sk-scripted-0123456789";
    public static final String MODEL = "scripted-model";

    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Queue<Reply> script = new ConcurrentLinkedQueue<>();
    private final List<Request> requests = new CopyOnWriteArrayList<>();
    private volatile Function<Request, Reply> otherwise = ScriptedLlm::unscripted;

    /** A chat request as it arrived. */
    public record Request(JsonNode body, String authorization) {
        /** The text of every message, one to a line. */
        public String text() {
            return body.path("messages")
                    .valueStream()
                    .map(message -> message.path("content").asString(""))
                    .collect(joining("\n"));
        }

        public String lastMessage() {
            JsonNode messages = body.path("messages");
            return messages.path(messages.size() - 1).path("content").asString("");
        }

        public List<String> toolNames() {
            return body.path("tools")
                    .valueStream()
                    .map(tool -> tool.at("/function/name").asString())
                    .toList();
        }
    }

    /** What the endpoint sends. Text and tool calls are streamed if the request asks for that. */
    public interface Reply {
        void send(Request request, HttpExchange exchange) throws IOException, InterruptedException;

        static Reply text(String text) {
            return text(text, "stop");
        }

        static Reply text(String text, String finishReason) {
            return (request, exchange) -> ScriptedWire.text(request.body(), exchange, text, finishReason);
        }

        static Reply toolCall(String name, String arguments) {
            return (request, exchange) -> ScriptedWire.toolCall(request.body(), exchange, name, arguments);
        }

        static Reply failure(int status, String body) {
            return (request, exchange) -> ScriptedWire.send(exchange, status, "application/json", body);
        }

        /** This reply, held back until the latch opens. */
        default Reply after(CountDownLatch latch) {
            return (request, exchange) -> {
                latch.await();
                send(request, exchange);
            };
        }
    }

    private ScriptedLlm() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setExecutor(threads);
        server.createContext("/v1/chat/completions", this::answer);
        server.start();
    }

    public static ScriptedLlm start() {
        try {
            return new ScriptedLlm();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    public String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/v1";
    }

    /** The settings that make this endpoint the default model. */
    public Map<String, String> settings() {
        return Map.of("LLM_BASE_URL", url(), "LLM_API_KEY", KEY, "LLM_MODEL", MODEL);
    }

    public void say(String text) {
        then(Reply.text(text));
    }

    public void callTool(String name, String arguments) {
        then(Reply.toolCall(name, arguments));
    }

    public void fail(int status, String body) {
        then(Reply.failure(status, body));
    }

    public void then(Reply reply) {
        script.add(reply);
    }

    /** Answers whatever comes when the script is empty. Without this, such a request gets a 500. */
    public void otherwise(Function<Request, Reply> rule) {
        otherwise = rule;
    }

    public List<Request> requests() {
        return List.copyOf(requests);
    }

    public void reset() {
        script.clear();
        requests.clear();
        otherwise = ScriptedLlm::unscripted;
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }

    private static Reply unscripted(Request request) {
        return Reply.failure(
                500,
                Json.object()
                        .put("error", "The script has no reply to: " + request.lastMessage())
                        .toString());
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            Request request = new Request(
                    Json.MAPPER.readTree(exchange.getRequestBody()),
                    exchange.getRequestHeaders().getFirst("Authorization"));
            requests.add(request);
            Reply scripted = script.poll();
            (scripted == null ? otherwise.apply(request) : scripted).send(request, exchange);
        } catch (InterruptedException closing) {
            Thread.currentThread().interrupt();
        }
    }
}
