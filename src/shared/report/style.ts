export const REPORT_STYLE = `
:root{--line:#8885;--wash:#8881;--soft:light-dark(#565d69,#a9b0bc);--good:light-dark(#116d3c,#62cf92);
--bad:light-dark(#b92525,#ff8f8a);--accent:light-dark(#3548c9,#9eadff)}
body{max-width:62rem;font-size:14px}h1{margin:0;font-size:1.6rem;letter-spacing:-.02em;overflow-wrap:anywhere}
h2{margin:2rem 0 .7rem;padding-bottom:.3rem;border-bottom:1px solid var(--line);font-size:1.1rem;break-after:avoid}
h3{margin:.2rem 0;font-size:1em;overflow-wrap:anywhere;break-after:avoid}
.soft,thead th,dt{color:var(--soft)}.bad{color:var(--bad)}.good{color:var(--good)}
table{width:100%;border-collapse:collapse;font-variant-numeric:tabular-nums}tr,article,.broker{break-inside:avoid}
tbody tr{border-top:1px solid #8882}.time{width:1%;white-space:nowrap}
dl{display:flex;flex-wrap:wrap;gap:.6rem 2.2rem;margin:1.2rem 0 0}dt{font-size:.9em}
dd{margin:0;font-size:1.4rem;font-weight:600}
.racks{display:grid;grid-template-columns:repeat(auto-fit,minmax(13rem,1fr));gap:.7rem;margin-bottom:1rem}
.rack{padding:.5rem .6rem .6rem;border:1px dashed var(--line);border-radius:10px}
.broker{margin-top:.4rem;padding:.5rem .6rem;border:1px solid var(--line);border-radius:8px;background:var(--wash)}
.broker.down{border-color:var(--bad)}.broker header{display:flex;justify-content:space-between;gap:.6rem}
.replicas{margin:.3rem 0 0;padding:0;list-style:none;font-size:.9em}
.replicas li{display:flex;gap:.6rem;margin-top:.2rem;padding:0 .4rem;border:1px solid var(--line);border-radius:4px}
.replicas code{flex:1;font-size:1em;overflow-wrap:anywhere}.replicas .leader{border-color:var(--accent);color:var(--accent)}
.replicas .behind{border-style:dashed;color:var(--bad)}
article{margin:.8rem 0;padding-left:.9rem;border-left:3px solid var(--bad)}ol{margin:.3rem 0;padding-left:1.3rem}`;
