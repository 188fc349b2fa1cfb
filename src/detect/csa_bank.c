#include "detect/csa_bank.h"

#include <math.h>
#include <string.h>

Bank bank_new(Job *job, int n_nodes, int capacity) {
  const Bank bank = {.n_nodes = n_nodes, .members = NEW(job, Member, capacity)};
  for (int i = 0; bank.members && i < capacity; i++) {
    bank.members[i].module = NEW(job, int, n_nodes);
  }
  return bank;
}

int bank_worst(const Bank *bank) {
  int worst = 0;
  for (int i = 1; i < bank->size; i++) {
    if (bank->members[i].quality < bank->members[worst].quality) {
      worst = i;
    }
  }
  return worst;
}

double bank_spread(const Bank *bank, Nmi *nmi) {
  /* Members lie in no order, so neighbours are a fair sample of the pairs. */
  double sum = 0;
  for (int i = 0; i < bank->size; i++) {
    nmi_set_reference(nmi, bank->members[i].module);
    sum += nmi_distance(nmi, bank->members[(i + 1) % bank->size].module);
  }
  return sum / bank->size;
}

static bool beats_worst(const Bank *bank, const Offer *offer) {
  return offer->quality >
         bank->members[bank_worst(bank)].quality + bank->tolerance;
}

void bank_measure(const Bank *bank, Nmi *nmi, Offer *offer) {
  offer->measured = 0;
  if (!beats_worst(bank, offer)) {
    return;
  }
  nmi_set_reference(nmi, offer->module);
  for (int i = 0; i < bank->size; i++) {
    offer->distance[i] = nmi_distance(nmi, bank->members[i].module);
  }
  offer->measured = bank->admitted;
}

void bank_put(Bank *bank, int i, const int *module, double quality) {
  Member *const member = &bank->members[i];
  memcpy(member->module, module, sizeof(int) * (size_t)bank->n_nodes);
  member->quality = quality;
  member->serial = ++bank->admitted;
}

bool bank_consider(Bank *bank, Nmi *nmi, const Offer *offer, double cutoff) {
  if (!beats_worst(bank, offer)) {
    return false;
  }
  int rival = bank_worst(bank);
  double nearest = cutoff;
  bool anchored = false;
  for (int i = 0; i < bank->size; i++) {
    double distance = offer->distance[i];
    if (bank->members[i].serial > offer->measured) {
      if (!anchored) {
        nmi_set_reference(nmi, offer->module);
        anchored = true;
      }
      distance = nmi_distance(nmi, bank->members[i].module);
    }
    if (distance <= nearest) {
      nearest = distance;
      rival = i;
    }
  }
  if (offer->quality <= bank->members[rival].quality + bank->tolerance) {
    return false;
  }
  bank_put(bank, rival, offer->module, offer->quality);
  return true;
}
