import com.alipay.api.AlipayConfig;
import com.alipay.api.AlipayRequest;
import com.alipay.api.AlipayResponse;
import com.alipay.api.DefaultAlipayClient;
import com.alipay.api.internal.util.AlipaySignature;
import com.alipay.api.internal.util.AntCertificationUtil;
import com.google.gson.Gson;
import com.google.gson.JsonObject;
import java.beans.Introspector;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;

/** Alipay's official Java SDK behind the line protocol of tests/gateways/alipay-conformance/client.ts. */
public class AlipayClientProgram {
  static final Map<String, String> ENV = System.getenv();
  static final boolean USES_CERTIFICATES = ENV.containsKey("APP_CERT");
  static final Gson JSON = new Gson();

  public static void main(String[] arguments) throws Exception {
    var output = new PrintStream(System.out, true, StandardCharsets.UTF_8);
    // Keeps the SDK's logging out of the answers.
    System.setOut(System.err);
    var client = new DefaultAlipayClient(config());
    var input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line = input.readLine(); line != null; line = input.readLine()) {
      var command = JSON.fromJson(line, JsonObject.class);
      try {
        var result = act(client, command.get("action").getAsString(), command.getAsJsonObject("input"));
        output.println(JSON.toJson(Map.of("result", result)));
      } catch (Exception error) {
        output.println(JSON.toJson(Map.of("error", error.toString())));
      }
    }
  }

  static AlipayConfig config() {
    var config = new AlipayConfig();
    config.setServerUrl(ENV.get("ALIPAY_GATEWAY_URL"));
    config.setAppId(ENV.get("ALIPAY_APP_ID"));
    config.setPrivateKey(ENV.get("ALIPAY_APP_PRIVATE_KEY"));
    config.setCharset(ENV.get("CHARSET"));
    config.setEncryptKey(ENV.get("AES_KEY"));
    if (USES_CERTIFICATES) {
      config.setAppCertContent(ENV.get("APP_CERT"));
      config.setAlipayPublicCertContent(ENV.get("ALIPAY_CERT"));
      config.setRootCertContent(ENV.get("ROOT_CERT"));
    } else {
      config.setAlipayPublicKey(ENV.get("ALIPAY_PUBLIC_KEY"));
    }
    return config;
  }

  static Object act(DefaultAlipayClient client, String action, JsonObject input) throws Exception {
    return switch (action) {
      case "execute" ->
          fieldsOf(USES_CERTIFICATES ? client.certificateExecute(build(input)) : client.execute(build(input)));
      case "link" -> client.pageExecute(build(input), "GET").getBody();
      case "form" -> client.pageExecute(build(input), "POST").getBody();
      case "orderString" -> client.sdkExecute(build(input)).getBody();
      case "sign" ->
          AlipaySignature.rsa256Sign(
              AlipaySignature.getSignContent(texts(input)), ENV.get("ALIPAY_APP_PRIVATE_KEY"), "utf-8");
      case "verify" ->
          AlipaySignature.rsaCheckV1(texts(input), alipayKey(), input.get("charset").getAsString(), "RSA2");
      default -> throw new IllegalArgumentException(action);
    };
  }

  /** From the certificate when there is one, which the SDK must be able to trace to the root. */
  static String alipayKey() throws Exception {
    if (!USES_CERTIFICATES) return ENV.get("ALIPAY_PUBLIC_KEY");
    if (!AntCertificationUtil.isTrusted(ENV.get("ALIPAY_CERT"), ENV.get("ROOT_CERT"))) {
      throw new IllegalStateException("The root did not issue Alipay's certificate.");
    }
    var certificate = AntCertificationUtil.getCertFromContent(ENV.get("ALIPAY_CERT"));
    return Base64.getEncoder().encodeToString(certificate.getPublicKey().getEncoded());
  }

  static AlipayRequest<?> build(JsonObject call) throws Exception {
    var type = Class.forName("com.alipay.api.request." + pascalCase(call.get("method").getAsString()) + "Request");
    var request = (AlipayRequest<?>) type.getConstructor().newInstance();
    var values = call.has("parameters") ? texts(call.getAsJsonObject("parameters")) : new HashMap<String, String>();
    if (call.has("content")) {
      values.put("biz_content", call.get("content").toString());
      request.setNeedEncrypt(ENV.containsKey("AES_KEY"));
    }
    for (var value : values.entrySet()) {
      type.getMethod("set" + pascalCase(value.getKey()), String.class).invoke(request, value.getValue());
    }
    return request;
  }

  /** What the SDK's response class made of the reply, under the names of the wire. */
  static Map<String, Object> fieldsOf(AlipayResponse response) throws Exception {
    var fields = new HashMap<String, Object>();
    for (var property : Introspector.getBeanInfo(response.getClass()).getPropertyDescriptors()) {
      var value = property.getReadMethod() == null ? null : property.getReadMethod().invoke(response);
      if (value instanceof String || value instanceof Boolean) {
        fields.put(property.getName().replaceAll("([A-Z])", "_$1").toLowerCase(), value);
      }
    }
    return fields;
  }

  static Map<String, String> texts(JsonObject object) {
    var texts = new HashMap<String, String>();
    object.entrySet().forEach(entry -> texts.put(entry.getKey(), entry.getValue().getAsString()));
    return texts;
  }

  static String pascalCase(String name) {
    var result = new StringBuilder();
    for (var word : name.split("[._]")) result.append(Character.toUpperCase(word.charAt(0))).append(word.substring(1));
    return result.toString();
  }
}
