// Fills in the sample brief without a reload, which would lose the rest of the form.

document.querySelector("[data-sample]")?.addEventListener("click", (event) => {
  event.preventDefault();
  const brief = document.querySelector("textarea[name=text]");
  brief.value = event.currentTarget.dataset.sample;
  brief.dispatchEvent(new Event("input", { bubbles: true }));
  brief.focus();
});
