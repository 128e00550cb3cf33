import com.stripe.Stripe;
import com.stripe.StripeClient;
import com.stripe.exception.*;
import com.stripe.model.*;
import com.stripe.net.RequestOptions;
import com.stripe.net.Webhook;
import com.stripe.param.*;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;

/** Drives the Stripe simulator with the official Java SDK. See conformance.ts for the protocol. */
public class StripeConformance {
  public static void main(String[] args) throws Exception {
    System.out.println(args[0].equals("pay") ? pay() : verify(args[1], args[2], args[3]));
  }

  static String pay() throws Exception {
    String base = Objects.requireNonNull(System.getenv("STRIPE_API_BASE"));
    Stripe.overrideApiBase(base);
    Stripe.apiKey = System.getenv("STRIPE_API_KEY");
    StripeClient client = StripeClient.builder().setApiKey(Stripe.apiKey).setApiBase(base).build();
    // The SDK unpacks only the events of its own line of the API.
    WebhookEndpoint endpoint = WebhookEndpoint.create(Map.of(
        "url", System.getenv("WEBHOOK_URL"),
        "enabled_events", List.of("payment_intent.succeeded"),
        "api_version", Stripe.API_VERSION));
    checkCustomers(client);
    checkCharges(client);
    checkIntents(client);
    checkCatalogue();
    return endpoint.getSecret();
  }

  static String verify(String body, String signature, String secret) throws Exception {
    Event event = Webhook.constructEvent(body, signature, secret);
    PaymentIntent intent = (PaymentIntent) event.getDataObjectDeserializer().getObject().orElseThrow();
    return intent.getAmountReceived().toString();
  }

  static void checkCustomers(StripeClient client) throws Exception {
    var customers = client.v1().customers();
    for (String name : List.of("A", "B", "C")) {
      var params = CustomerCreateParams.builder().setName(name).putMetadata("0", "a b+\u8336").build();
      expect(customers.create(params).getMetadata(), Map.of("0", "a b+\u8336"));
    }
    List<String> names = new ArrayList<>();
    var firstPage = customers.list(CustomerListParams.builder().setLimit(2L).build());
    firstPage.autoPagingIterable().forEach(customer -> names.add(customer.getName()));
    expect(names, List.of("C", "B", "A"));
    expect(customers.delete(firstPage.getData().get(0).getId()).getDeleted(), true);
    var missing = failureOf(InvalidRequestException.class, () -> customers.retrieve("cus_nobody"));
    expect(missing.getCode(), "resource_missing");
  }

  static void checkCharges(StripeClient client) throws Exception {
    Charge charge = Charge.create(Map.of("amount", 3000, "currency", "usd", "source", "tok_visa"));
    expect(((Card) charge.getSource()).getLast4(), "4242");
    var refunds = client.v1().refunds();
    var key = RequestOptions.builder().setIdempotencyKey("refund-1").build();
    var part = RefundCreateParams.builder().setCharge(charge.getId()).setAmount(700L);
    expect(refunds.create(part.build(), key).getId(), refunds.create(part.build(), key).getId());
    failureOf(IdempotencyException.class, () -> refunds.create(part.setAmount(800L).build(), key));
    expect(refunds.create(RefundCreateParams.builder().setCharge(charge.getId()).build()).getAmount(), 2300L);

    var expanded = ChargeRetrieveParams.builder().addExpand("refunds").build();
    expect(client.v1().charges().retrieve(charge.getId(), expanded).getRefunds().getData().size(), 2);
    Map<String, Object> declining = Map.of("amount", 500, "currency", "usd", "source", "tok_chargeDeclined");
    expect(failureOf(CardException.class, () -> Charge.create(declining)).getDeclineCode(), "generic_decline");
    var stranger = RequestOptions.builder().setApiKey("nonsense").build();
    failureOf(AuthenticationException.class, () -> client.v1().charges().list(stranger));
  }

  static void checkIntents(StripeClient client) throws Exception {
    var intents = client.v1().paymentIntents();
    PaymentIntent held = intents.create(PaymentIntentCreateParams.builder()
        .setAmount(2000L)
        .setCurrency("eur")
        .setCaptureMethod(PaymentIntentCreateParams.CaptureMethod.MANUAL)
        .setPaymentMethod("pm_card_visa")
        .setConfirm(true)
        .setReturnUrl("http://127.0.0.1/return")
        .build());
    expect(held.getStatus(), "requires_capture");
    var part = PaymentIntentCaptureParams.builder().setAmountToCapture(1500L).addExpand("latest_charge");
    expect(intents.capture(held.getId(), part.build()).getLatestChargeObject().getAmountCaptured(), 1500L);
  }

  static void checkCatalogue() throws Exception {
    Price price = Price.create(Map.of("currency", "jpy", "unit_amount", 1300, "product_data", Map.of("name", "Tea")));
    expect(price.getUnitAmountDecimal(), new BigDecimal("1300"));
    Coupon coupon = Coupon.create(Map.of("percent_off", new BigDecimal("12.5")));
    PromotionCode code = PromotionCode.create(Map.of("promotion", Map.of("type", "coupon", "coupon", coupon.getId())));
    expect(code.getPromotion().getCoupon(), coupon.getId());
  }

  static void expect(Object actual, Object expected) {
    if (!Objects.equals(actual, expected)) throw new AssertionError("Expected " + expected + ", not " + actual);
  }

  static <Failure extends Exception> Failure failureOf(Class<Failure> kind, Callable<?> call) throws Exception {
    try {
      call.call();
    } catch (Exception error) {
      if (kind.isInstance(error)) return kind.cast(error);
      throw error;
    }
    throw new AssertionError("The call should have thrown " + kind.getSimpleName());
  }
}
